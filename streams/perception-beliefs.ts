// Stimuli into awareness. Gain and decay are linear in time, so the result does not depend on how often an agent looks.
import { clamp } from '../core/maths.js';
import { lookUp } from '../core/names.js';
import { copy, type Vec3 } from '../core/vector.js';
import { levelWithHysteresis } from './levels.js';
import {
  AWARENESS_LEVELS,
  type AwarenessLevel,
  type Belief,
  type Observation,
  type PerceptionEdge,
  type Sensation,
  type Stimulus,
} from './perception-memory.js';
import type { Senses, SenseTuning } from './senses.js';

const NO_TAGS: readonly string[] = Object.freeze([]);
/** A sum of many small steps can fall a hair short of the threshold that one large step reaches. */
const ROUNDING = 1e-9;

export function tuningOf(senses: Senses, sense: string): SenseTuning | undefined {
  if (sense === 'sight' || sense === 'hearing' || sense === 'damage') return senses[sense];
  return sense === 'team' ? senses.alarms : lookUp(senses.customSenses, sense);
}

export function newBelief({ source, location }: Sensation): Belief {
  const place = copy(location);
  return {
    target: source,
    awareness: 0,
    level: 'Unaware',
    score: 0,
    visible: false,
    exposed: false,
    reactMs: 0,
    firstLocation: place,
    lastKnownLocation: place,
    stimuli: [],
  };
}

export const isSensed = (senses: Senses, { sense, strength }: Sensation): boolean =>
  strength > 0 && tuningOf(senses, sense)?.enabled === true;

/** A list of exactly the length needed, where `push` or a spread would reserve 17 places. */
export const appended = <Item>(items: readonly Item[], item: Item): Item[] =>
  items.length === 0 ? [item] : items.concat([item]);

function stimulusOf({ stimuli }: Belief, sense: string): Stimulus | undefined {
  for (let i = 0; i < stimuli.length; i++) if (stimuli[i]?.sense === sense) return stimuli[i];
  return undefined;
}

function remember(
  belief: Belief,
  sensation: Sensation,
  location: Vec3,
  tuning: SenseTuning,
  { nowMs, position }: Observation,
): void {
  const { sense } = sensation;
  const receiverLocation = copy(position);
  let stimulus = stimulusOf(belief, sense);
  if (stimulus === undefined) {
    stimulus = {
      sense,
      detected: true,
      strength: 0,
      sensedMs: 0,
      expiresMs: 0,
      location,
      receiverLocation,
      tags: NO_TAGS,
      hops: 0,
    };
    belief.stimuli = appended(belief.stimuli, stimulus);
  }
  stimulus.detected = true;
  stimulus.strength = Math.min(sensation.strength, 1);
  stimulus.sensedMs = nowMs;
  stimulus.expiresMs = nowMs + (sensation.maxAgeMs ?? tuning.maxAgeMs);
  stimulus.location = location;
  stimulus.receiverLocation = receiverLocation;
  stimulus.tags = sensation.tags?.length ? [...sensation.tags] : NO_TAGS;
  stimulus.hops = sensation.hops ?? 0;
}

const raise = (awareness: number, by: number, ceiling: number): number =>
  Math.max(awareness, awareness + by >= ceiling - ROUNDING ? ceiling : awareness + by);

const isLasting = ({ lasting, sense }: Sensation): boolean => lasting ?? sense === 'sight';

/** Awareness neither grows nor decays during the reaction time. */
const secondsToCount = ({ reactMs }: Belief, nowMs: number, sinceMs: number): number =>
  Math.max(0, nowMs - Math.max(sinceMs, reactMs)) / 1000;

/** What has lasted since the previous look adds awareness, and holds off its decay. */
function accumulate(belief: Belief, senses: Senses, { nowMs, sensations = [] }: Observation, sinceMs: number): void {
  let awareness = belief.awareness;
  let held = 0;
  const seconds = secondsToCount(belief, nowMs, sinceMs);
  for (const sensation of sensations) {
    if (sensation.source !== belief.target || !isLasting(sensation) || !isSensed(senses, sensation)) continue;
    const before = stimulusOf(belief, sensation.sense);
    if (before?.detected !== true) continue;
    const { gain, ceiling } = tuningOf(senses, sensation.sense) as SenseTuning;
    awareness = raise(awareness, (gain * seconds * (before.strength + Math.min(sensation.strength, 1))) / 2, ceiling);
    held = Math.max(held, ceiling);
  }
  const decayed = awareness - senses.awareness.decayPerSecond * seconds;
  belief.awareness = clamp(decayed, Math.min(held, awareness), 1);
}

function absorb(belief: Belief, senses: Senses, observation: Observation): void {
  const isNews = belief.awareness === 0 && !belief.stimuli.some(isDetected);
  for (const stimulus of belief.stimuli) stimulus.detected = false;
  let clearest: Sensation | undefined;
  for (const sensation of observation.sensations ?? []) {
    if (sensation.source !== belief.target || !isSensed(senses, sensation)) continue;
    const tuning = tuningOf(senses, sensation.sense) as SenseTuning;
    const location = copy(sensation.location);
    remember(belief, sensation, location, tuning, observation);
    if (!isLasting(sensation))
      belief.awareness = raise(belief.awareness, tuning.gain * sensation.strength, tuning.ceiling);
    if (sensation.exposes) belief.exposed = true;
    if (
      sensation.sense === 'sight' ||
      (clearest?.sense !== 'sight' && sensation.strength >= (clearest?.strength ?? 0))
    ) {
      clearest = sensation;
      belief.lastKnownLocation = location;
    }
  }
  belief.visible = clearest?.sense === 'sight';
  if (clearest === undefined) return;
  if (isNews) {
    belief.firstLocation = belief.lastKnownLocation;
    belief.reactMs = observation.nowMs + senses.awareness.reactionMs;
  }
}

/** What those two come to when nothing is sensed, as on most turns of most beliefs. */
function fade(belief: Belief, { awareness }: Senses, nowMs: number, sinceMs: number): void {
  const decay = awareness.decayPerSecond * secondsToCount(belief, nowMs, sinceMs);
  belief.awareness = clamp(belief.awareness - decay, 0, 1);
  belief.visible = false;
  for (const stimulus of belief.stimuli) stimulus.detected = false;
}

const isDetected = ({ detected }: Stimulus): boolean => detected;

function levelOf(belief: Belief, { awareness }: Senses, nowMs: number): AwarenessLevel {
  if (nowMs < belief.reactMs) return belief.level;
  const entries = [awareness.suspicious, awareness.alerted, 1];
  const had = belief.level === 'Unaware' ? 0 : AWARENESS_LEVELS.indexOf(belief.level);
  return AWARENESS_LEVELS[levelWithHysteresis(belief.awareness, had, entries, awareness.hysteresis)] as AwarenessLevel;
}

/** Brings one belief up to date. A belief that is left with no stimuli has been forgotten. */
export function updateBelief(
  belief: Belief,
  senses: Senses,
  observation: Observation,
  sinceMs: number,
  emit: (edge: PerceptionEdge) => void,
): void {
  const { target, visible, level } = belief;
  const { nowMs, gone } = observation;
  if (target !== null && gone?.includes(target)) {
    belief.stimuli = [];
    belief.visible = false;
  } else {
    // What built up during the reaction time counts in full, before any of it decays.
    if (sinceMs < belief.reactMs) belief.level = levelOf(belief, senses, nowMs);
    if (observation.sensations?.length === 0) fade(belief, senses, nowMs, sinceMs);
    else {
      accumulate(belief, senses, observation, sinceMs);
      absorb(belief, senses, observation);
    }
  }
  let strength = 0;
  for (const stimulus of belief.stimuli) {
    if (stimulus.detected) strength = Math.max(strength, stimulus.strength);
    else if (stimulus.expiresMs <= nowMs) belief.stimuli = belief.stimuli.filter((other) => other !== stimulus);
  }
  belief.level = belief.stimuli.length > 0 ? levelOf(belief, senses, nowMs) : 'Unaware';
  belief.score = belief.awareness + strength / 2 + (belief.visible ? 0.5 : 0);
  if (target !== null && visible !== belief.visible) emit({ type: visible ? 'sight.lost' : 'sight.gained', target });
  if (level !== belief.level) emit({ type: 'awareness.changed', target, from: level, to: belief.level });
}

export const hasFreshSign = (belief: Belief): boolean => belief.stimuli.some(isDetected);
