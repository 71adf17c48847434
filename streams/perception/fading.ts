// A memory in which nothing is sensed only fades. Fading is linear in time, so one late look does the work of many.
import { type Fading, fadedAt, fadesToMs } from '../../core/fading.js';
import { levelFloor, levelWithHysteresis } from '../levels.js';
import { awarenessEntries } from './awareness.js';
import { hasFreshSign } from './beliefs.js';
import { fearEntries } from './fear.js';
import { AWARENESS_LEVELS, type Belief, FEAR_LEVELS, type PerceptionMemory } from './memory.js';
import type { Senses } from './senses.js';
import { choiceHoldsUntilMs } from './target.js';

/** A deadline is met this much early, so that rounding cannot make it a whole turn late. */
const MARGIN_MS = 0.001;

/** How the awareness of a target is fading, unless it is being sensed or reacted to. Its score is then the same. */
export function fadingAwareness(
  { observedMs, awarenessDecay = 0 }: PerceptionMemory,
  belief: Belief,
): Fading | undefined {
  return observedMs < belief.reactMs || hasFreshSign(belief)
    ? undefined
    : [belief.awareness, awarenessDecay, observedMs];
}

const fadingFear = ({ fear, fearDecay = 0, observedMs }: PerceptionMemory): Fading => [fear, fearDecay, observedMs];

/** Whether a memory is fading at other rates than the senses now give. Its next look takes theirs. */
export const isRetuned = ({ observedMs, awarenessDecay, fearDecay }: PerceptionMemory, senses: Senses): boolean =>
  observedMs >= 0 && (awarenessDecay !== senses.awareness.decayPerSecond || fearDecay !== senses.fear.decayPerSecond);

function levelHoldsUntilMs(fading: Fading, level: number, entries: readonly number[], hysteresis: number): number {
  if (levelWithHysteresis(fading[0], level, entries, hysteresis) !== level) return 0;
  return level === 0 ? Infinity : fadesToMs(fading, levelFloor(level, entries, hysteresis));
}

/** The time before which a look that senses nothing would do nothing but let awareness and fear fade. */
export function quietUntilMs(memory: PerceptionMemory, senses: Senses): number {
  if (memory.observedMs < 0) return Infinity;
  if (memory.contact === 'seen' || memory.contact === 'reached') return 0;
  const { awareness } = senses;
  let untilMs = choiceHoldsUntilMs(memory, senses);
  for (const belief of memory.beliefs) {
    if (belief.exposed || hasFreshSign(belief)) return 0;
    const fading = fadingAwareness(memory, belief);
    // Nothing fades during the reaction time, so a belief might overtake another.
    if (fading === undefined && memory.beliefs.length > 1) return 0;
    const level = AWARENESS_LEVELS.indexOf(belief.level);
    const holdsMs = fading && levelHoldsUntilMs(fading, level, awarenessEntries(awareness), awareness.hysteresis);
    untilMs = Math.min(untilMs, holdsMs ?? belief.reactMs);
    for (const { expiresMs } of belief.stimuli) untilMs = Math.min(untilMs, expiresMs);
  }
  if (memory.fear > 0) {
    const fading = fadingFear(memory);
    const level = FEAR_LEVELS.indexOf(memory.fearLevel);
    const holdsMs = levelHoldsUntilMs(fading, level, fearEntries(senses.fear), senses.fear.hysteresis);
    untilMs = Math.min(untilMs, holdsMs, fadesToMs(fading, 0));
  }
  return untilMs - MARGIN_MS;
}

/** The memory as it stands after quiet looks up to `nowMs`. It shares its parts with the original: only read it. */
export function fadedMemory(memory: PerceptionMemory, nowMs: number): PerceptionMemory {
  if (memory.observedMs < 0 || memory.observedMs >= nowMs) return memory;
  const beliefs = memory.beliefs.map((belief) => {
    const fading = fadingAwareness(memory, belief);
    const awareness = fading && fadedAt(fading, nowMs);
    return awareness === undefined ? belief : { ...belief, awareness, score: awareness };
  });
  return { ...memory, beliefs, fear: fadedAt(fadingFear(memory), nowMs) };
}
