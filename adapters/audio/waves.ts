// The raw material of the synthesised sounds. Time is in seconds.
import { randomFrom, seedRandom } from '../../core/random.js';

export const sine = (hertz: number, time: number): number => Math.sin(2 * Math.PI * hertz * time);

/** Rises over `attack`, then falls by a factor of e every `decay`. Silent before time 0. */
export const strike = (time: number, attack: number, decay: number): number =>
  time < 0 ? 0 : Math.min(1, time / attack) * Math.exp(-time / decay);

/** White noise from -1 to 1. Seeded, so that a sound is the same on every run. */
export function noise(name: string): () => number {
  const random = randomFrom(seedRandom(0, name));
  // One draw from the stream is too slow for each of a million samples, so it only seeds a xorshift.
  let word = random.integer(1, 0x7fffffff);
  return () => {
    word ^= word << 13;
    word ^= word >>> 17;
    word ^= word << 5;
    return word / 0x80000000;
  };
}

/** A one-pole low-pass filter, whose cut-off may change with each sample. */
export function lowPass(sampleRate: number): (sample: number, hertz: number) => number {
  let last = 0;
  return (sample, hertz) => {
    last += (1 - Math.exp((-2 * Math.PI * hertz) / sampleRate)) * (sample - last);
    return last;
  };
}
