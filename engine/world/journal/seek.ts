// Finds a world as it was at a recorded tick, in short parts.
import { GloamError } from '../../../core/errors.js';
import type { Job } from '../../../core/job.js';
import type { BuiltInHost } from '../../space/create-space.js';
import type { Extensions } from '../extensions.js';
import { unpackState } from '../saves/packed-state.js';
import { Playback, type Restore } from './playback.js';
import type { Tape } from './tape.js';

/** Parses a journal's snapshot, unpacks it, and builds its world: three parts, since each is long for a crowd. */
export function* startPlayback(
  tape: Tape & { readonly start: string },
  restore: Restore,
  extensions: Extensions,
  levels: readonly BuiltInHost[],
): Job<Playback> {
  const start = JSON.parse(tape.start);
  yield 0;
  const parsed = { ...start, state: unpackState(start), packed: null };
  yield 0;
  return new Playback(tape, (save, options) => restore(save, options, parsed), { extensions }, levels);
}

/** Plays on to a tick and its commands. */
export function* playOn(playback: Playback, tick: number): Job<Playback> {
  const { world } = playback;
  const from = world.tick;
  // The game was told of these when they happened, so they are kept off the console.
  const hushed = (['error', 'warning'] as const).map((type) => world.on(type, () => {}));
  playback.giveCommands();
  while (world.tick < tick && playback.diverged === null) {
    yield (world.tick - from) / (tick - from);
    playback.advance();
    playback.giveCommands();
  }
  playback.engine.publisher.publish();
  for (const stop of hushed) stop();
  if (playback.diverged === null) return playback;
  const why = 'An extension that keeps state outside its slice, or reads the wall clock, does this.';
  throw new GloamError(
    'extension-failed',
    `Tick ${playback.diverged.tick} does not replay as it ran. ${playback.diverged.message} ${why}`,
  );
}
