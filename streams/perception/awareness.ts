// How aware an observer is of each target. Gain and decay are linear in time, so how often it looks does not matter.
import { clamp } from '../../core/maths.js';
import { levelWithHysteresis } from '../levels.js';
import { AWARENESS_LEVELS, type AwarenessLevel, type Belief, beliefIn, type Sensation, stimulusOf } from './memory.js';
import { type AwarenessTuning, isSensed, type SenseTuning, tuningOf } from './senses.js';
import { onLook, type PerceptionStage, type PerceptionTurn } from './turn.js';

/** A sum of many small steps can fall a hair short of the threshold that one large step reaches. */
const ROUNDING = 1e-9;

const raise = (awareness: number, by: number, ceiling: number): number =>
  Math.max(awareness, awareness + by >= ceiling - ROUNDING ? ceiling : awareness + by);

const isLasting = ({ lasting, sense }: Sensation): boolean => lasting ?? sense === 'sight';

/** Where each level above Unaware is entered. */
export const awarenessEntries = ({ suspicious, alerted }: AwarenessTuning): number[] => [suspicious, alerted, 1];

/** A belief keeps its level until the reaction time ends. */
function levelOf(belief: Belief, tuning: AwarenessTuning, nowMs: number): AwarenessLevel {
  if (nowMs < belief.reactMs) return belief.level;
  const had = AWARENESS_LEVELS.indexOf(belief.level);
  const level = levelWithHysteresis(belief.awareness, had, awarenessEntries(tuning), tuning.hysteresis);
  return AWARENESS_LEVELS[level] as AwarenessLevel;
}

function accumulate(belief: Belief, sensations: readonly Sensation[], turn: PerceptionTurn): void {
  const { senses, sinceMs } = turn;
  const { nowMs } = turn.observation;
  // What built up during the reaction time counts in full, before any of it decays.
  if (sinceMs < belief.reactMs) belief.level = levelOf(belief, senses.awareness, nowMs);
  const seconds = Math.max(0, nowMs - Math.max(sinceMs, belief.reactMs)) / 1000;
  let { awareness } = belief;
  // What is still sensed holds off decay, up to its sense's ceiling.
  let floor = 0;
  for (const sensation of sensations) {
    if (sensation.source !== belief.target || !isLasting(sensation) || !isSensed(senses, sensation)) continue;
    const before = stimulusOf(belief, sensation.sense);
    if (before?.detected !== true) continue;
    const { gain, ceiling } = tuningOf(senses, sensation.sense) as SenseTuning;
    awareness = raise(awareness, (gain * seconds * (before.strength + Math.min(sensation.strength, 1))) / 2, ceiling);
    floor = Math.max(floor, ceiling);
  }
  const decay = turn.memory.awarenessDecay ?? senses.awareness.decayPerSecond;
  belief.awareness = clamp(awareness - decay * seconds, Math.min(floor, awareness), 1);
}

/** Lets the time since the previous look pass: awareness grows from what was sensed at both looks, or else decays. */
export function accumulateAwareness(): PerceptionStage {
  return onLook((turn, sensations) => {
    for (const belief of turn.memory.beliefs) accumulate(belief, sensations, turn);
  });
}

/** Adds awareness at once for each sudden sensation, such as a noise or a wound. */
export function addSuddenAwareness(): PerceptionStage {
  return onLook(({ memory, senses }, sensations) => {
    for (const sensation of sensations) {
      if (isLasting(sensation) || !isSensed(senses, sensation)) continue;
      const belief = beliefIn(memory, sensation.source);
      const { gain, ceiling } = tuningOf(senses, sensation.sense) as SenseTuning;
      if (belief !== undefined) belief.awareness = raise(belief.awareness, gain * sensation.strength, ceiling);
    }
  });
}

/** Gives each belief its level, and finds the edges of sight and of awareness. */
export function levelAwareness(): PerceptionStage {
  return onLook(({ memory, senses, observation, before, edges }) => {
    for (const belief of memory.beliefs) {
      belief.level = belief.stimuli.length > 0 ? levelOf(belief, senses.awareness, observation.nowMs) : 'Unaware';
      const { target, visible, level } = belief;
      const was = before.find((each) => each.belief === belief);
      const from = was?.level ?? 'Unaware';
      if (target !== null && visible !== (was?.visible ?? false))
        edges.push({ type: visible ? 'sight.gained' : 'sight.lost', target });
      if (level !== from) edges.push({ type: 'awareness.changed', target, from, to: level });
    }
  });
}
