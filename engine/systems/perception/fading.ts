// A turn in which an observer's memory would only fade is skipped, so the stored amounts may be some turns old.

import { fadedMemory, quietUntilMs } from '../../../streams/perception/fading.js';
import type { PerceptionMemory } from '../../../streams/perception/memory.js';
import { type Observer, observerKindOf } from './kinds.js';
import { observe } from './pipeline.js';
import type { Simulation } from './scope.js';

/** The observer's memory with its amounts of awareness and fear as they were on its latest turn. Only read it. */
export function currentMemory(sim: Simulation, observer: Observer): PerceptionMemory {
  return fadedMemory(observer.perception, observerKindOf(sim, observer).lastTurnMs(sim, observer));
}

/** Stores the fading of the skipped turns. Call it before an amount is changed out of turn. */
export function catchUp(sim: Simulation, observer: Observer): void {
  const kind = observerKindOf(sim, observer);
  const { perception: memory } = observer;
  const nowMs = kind.lastTurnMs(sim, observer);
  if (memory.observedMs < 0 || memory.observedMs >= nowMs) return;
  if (quietUntilMs(memory, kind.sensesOf(sim, observer)) > memory.observedMs)
    observe(sim, observer, { sensations: [] }, nowMs);
}
