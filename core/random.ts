import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { hashJson } from './hash.js';

/** Four 32-bit integers, changed in place by every draw. */
export type RandomState = number[];

export interface Random {
  /** From 0 up to but not including 1. */
  next(): number;
  between(min: number, max: number): number;
  /** Both ends included. */
  integer(min: number, max: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T | undefined;
  /** Undefined when no item has a positive weight. */
  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T | undefined;
}

/** Streams of one seed are unrelated, so that adding a stream shifts no other's draws. */
export function seedRandom(seed: number, stream: string): RandomState {
  const digits = hashJson([seed, stream]) + hashJson([stream, seed]);
  return [0, 8, 16, 24].map((at) => Number.parseInt(digits.slice(at, at + 8), 16) | 0);
}

export function draw(state: RandomState): number {
  const generator = xoroshiro128plusFromState(state);
  const value = uniformFloat64(generator);
  const next = generator.getState();
  for (let i = 0; i < 4; i++) state[i] = next[i] as number;
  return value;
}

class Stream implements Random {
  constructor(private readonly state: RandomState) {}

  next(): number {
    return draw(this.state);
  }

  between(min: number, max: number): number {
    return min + (max - min) * this.next();
  }

  integer(min: number, max: number): number {
    return min + Math.floor((max - min + 1) * this.next());
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items.length > 0 ? items[this.integer(0, items.length - 1)] : undefined;
  }

  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T | undefined {
    const choices = items.map((item) => ({ item, weight: weightOf(item) })).filter(({ weight }) => weight > 0);
    if (choices.length === 0) return undefined;
    let rest = this.next() * choices.reduce((sum, { weight }) => sum + weight, 0);
    for (const { item, weight } of choices) {
      rest -= weight;
      if (rest < 0) return item;
    }
    return choices.at(-1)?.item;
  }
}

export function randomFrom(state: RandomState): Random {
  return new Stream(state);
}
