import { tap } from 'rxjs';
import { clamp } from '../../core/maths.js';
import { copy } from '../../core/vector.js';
import { levelWithHysteresis } from '../levels.js';
import { FEAR_LEVELS, type FearLevel } from './memory.js';
import type { Senses } from './senses.js';
import type { PerceptionStage } from './turn.js';

/** Adds frights and menace to fear, less courage, and lets it decay. Time passes for fear only at a look. */
export function accumulateFear(): PerceptionStage {
  return tap(({ memory, senses, observation, sinceMs }) => {
    const decayPerSecond = memory.fearDecay ?? senses.fear.decayPerSecond;
    const { fright = 0, menace = 0, threat } = observation;
    const elapsedMs = observation.sensations === undefined ? 0 : observation.nowMs - sinceMs;
    const nerves = 1 - senses.fear.courage;
    const sudden = fright > 0 ? fright * nerves : 0;
    const lasting = menace > 0 ? menace * nerves : 0;
    // The threat is dropped only as fear ends, so one that was noted while calm is kept.
    if (memory.fear === 0 && sudden === 0 && lasting === 0) return;
    const drifted = clamp(memory.fear + ((lasting - decayPerSecond) * elapsedMs) / 1000, 0, 1);
    memory.fear = Math.min(drifted + sudden, 1);
    if (memory.fear === 0) memory.threat = null;
    else if (threat !== undefined && sudden + lasting > 0) memory.threat = copy(threat);
  });
}

/** Where each level above none is entered. */
export const fearEntries = ({ unease, dread, panic }: Senses['fear']): number[] => [unease, dread, panic];

/** Gives fear its level, and finds the fear chart's edge. */
export function levelFear(): PerceptionStage {
  return tap(({ memory, senses, edges }) => {
    const { fear } = senses;
    const had = FEAR_LEVELS.indexOf(memory.fearLevel);
    const level = FEAR_LEVELS[levelWithHysteresis(memory.fear, had, fearEntries(fear), fear.hysteresis)] as FearLevel;
    if (level === memory.fearLevel) return;
    memory.fearLevel = level;
    edges.push({ type: 'fear.changed', level });
  });
}
