// Runs long work a little at a time, so that the page can draw and answer in between.
import { checkOptions } from '../../../core/arguments.js';
import type { Job } from '../../../core/job.js';
import { type ReplayOptions, type ReplayResult, replayJob } from '../../../engine/world/journal/replay.js';
import type { Recording } from '../../../engine/world/journal/tape.js';

/** No new part is started after this long. */
const SLICE_MS = 12;

export interface SliceOptions {
  /** Aborting it rejects the promise with its reason. */
  readonly signal?: AbortSignal | undefined;
  /** Given the share done, from 0 to 1. */
  readonly onProgress?: ((share: number) => void) | undefined;
}

export function runSlice<Result>(job: Job<Result>): IteratorResult<number, Result> {
  const deadline = performance.now() + SLICE_MS;
  let part = job.next();
  // A job's first and last parts are often its longest, so each starts a slice of its own unless there is time in hand.
  const limitOf = (share: number) => (share === 0 || share === 1 ? deadline - SLICE_MS / 2 : deadline);
  while (!part.done && performance.now() < limitOf(part.value)) part = job.next();
  return part;
}

export async function runInSlices<Result>(job: Job<Result>, { signal, onProgress }: SliceOptions): Promise<Result> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    const part = runSlice(job);
    if (part.done) return part.value;
    onProgress?.(part.value);
  }
}

/** `replay` for a page: it never holds the page for long, tells its progress and can be cancelled. */
export async function replayInSlices(
  recording: Recording | string,
  options: ReplayOptions & SliceOptions = {},
): Promise<ReplayResult> {
  checkOptions(options, 'replayInSlices', [
    'content',
    'extensions',
    'host',
    'untilTick',
    'prepare',
    'signal',
    'onProgress',
  ]);
  const { signal, onProgress, ...others } = options;
  return runInSlices(replayJob(recording, others), { signal, onProgress });
}
