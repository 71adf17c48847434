// What an observer takes no notice of, and what it keeps in mind with its back turned.

import { copy, distance, type Vec3 } from '../../../core/vector.js';
import type { Sensation } from '../../../streams/perception/memory.js';
import { wake } from '../../space/bodies/sleep.js';
import { findPerceivable, isGone, type Observer, type Perceivable, perceivableKindOf } from './kinds.js';
import { beliefAbout } from './memory.js';
import type { Simulation } from './scope.js';

/** Metres that a target must move from where it was given up on, to be worth chasing again. */
const DISREGARD_RADIUS = 2;

/** The observer forgets a target, and ignores it for as long as it stays at this place and does no harm. */
export function disregard(observer: Observer, target: string, place: Vec3, untilMs: number): void {
  const { perception } = observer;
  wake(observer);
  perception.disregarded = { target, place: copy(place), untilMs };
  perception.keepsContactMs = 0;
}

/** The observer is about to lose sight of its target on purpose, as in cover. Until then, that does not end the fight. */
export function keepContact({ perception }: Observer, untilMs: number): void {
  perception.keepsContactMs = untilMs;
}

export const isDisregarded = ({ state }: Simulation, { perception: { disregarded } }: Observer, id: string): boolean =>
  disregarded?.target === id && state.timeMs < disregarded.untilMs;

/** The target that is still being ignored, after what has just been sensed. */
export function reviewDisregard(sim: Simulation, { perception }: Observer, sensed: readonly Sensation[]) {
  if (!perception.disregarded) return undefined;
  const { target, place, untilMs } = perception.disregarded;
  const provokes = ({ source, sense, location }: Sensation) =>
    source === target && (sense === 'damage' || (sense !== 'team' && distance(location, place) > DISREGARD_RADIUS));
  if (sim.state.timeMs < untilMs && !sensed.some(provokes)) return target;
  perception.disregarded = null;
  return undefined;
}

/** A safe target, such as a player in a cutscene, is noticed only by those who already have it in sight. */
export function isSpared(sim: Simulation, observer: Observer, thing: Perceivable): boolean {
  if (!perceivableKindOf(sim, thing).isSafe?.(sim, thing)) return false;
  const belief = beliefAbout(observer, thing.id);
  return !(belief?.visible && belief.level === 'Aware');
}

/** Whether a sensation counts. It does not if its source has since died or left, or is spared. */
export function isHeeded(sim: Simulation, observer: Observer, { source }: Sensation): boolean {
  if (source === null) return true;
  const thing = findPerceivable(sim, source);
  return thing !== undefined && !isGone(sim, thing) && !isSpared(sim, observer, thing);
}
