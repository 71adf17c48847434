import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** By the clock, unless the process was given less of the processor than that: waiting for a core is not counted. */
export function timeMs(work: () => void): number {
  const [startCpu, start] = [cpuMs(), performance.now()];
  work();
  return Math.min(performance.now() - start, cpuMs() - startCpu);
}

/** The time of many calls together, for each call. */
export function meanMs(work: () => void, calls: number): number {
  const totalMs = timeMs(() => {
    for (let call = 0; call < calls; call++) work();
  });
  return totalMs / calls;
}

export const medianMs = (work: () => void, calls: number): number =>
  median(Array.from({ length: calls }, () => timeMs(work)));

/** Processor time, which other programs disturb less than they do the clock. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] as number;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);
export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** What is live after a full collection, typed arrays included. */
export function liveBytes(): number {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  // A collection frees the typed arrays that the one before found dead, and a reading may count pages not yet swept.
  const readings = Array.from({ length: 4 }, () => {
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  });
  return Math.min(...readings);
}
