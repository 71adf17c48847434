// What an observer remembers: a belief for each source, holding the latest stimulus from each sense.
import { copy, distance, scale, subtract, type Vec3 } from '../../core/vector.js';
import { type Belief, beliefIn, NO_BELIEFS, type Observation, type Sensation, stimulusOf } from './memory.js';
import { isSensed, type Senses, type SenseTuning, tuningOf } from './senses.js';
import { onLook, type PerceptionStage } from './turn.js';

const NO_TAGS: readonly string[] = Object.freeze([]);

function newBelief({ source, location }: Sensation): Belief {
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
    // Given now, so that all beliefs have one layout.
    velocity: undefined,
    trackedSinceMs: undefined,
  };
}

/** Opens a belief, with no awareness yet, about each source that is sensed for the first time. */
export function formBeliefs(): PerceptionStage {
  return onLook(({ memory, senses }, sensations) => {
    for (const sensation of sensations) {
      if (beliefIn(memory, sensation.source) === undefined && isSensed(senses, sensation))
        memory.beliefs = memory.beliefs.concat([newBelief(sensation)]);
    }
  });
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
    belief.stimuli = belief.stimuli.concat([stimulus]);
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

/** Sight places a target better than any other sense. Among the others, the strongest does. */
const isClearer = (sensation: Sensation, than: Sensation | undefined): boolean =>
  sensation.sense === 'sight' || (than?.sense !== 'sight' && sensation.strength >= (than?.strength ?? 0));

/** Metres a second. Anything faster was a teleport. */
const TOP_SPEED = 12;

/** From two sightings in a row. */
function noteVelocity(belief: Belief, location: Vec3, nowMs: number): void {
  const seen = stimulusOf(belief, 'sight');
  if (seen === undefined || nowMs <= seen.sensedMs) return;
  const perSecond = 1000 / (nowMs - seen.sensedMs);
  const speed = belief.visible ? distance(location, seen.location) * perSecond : 0;
  if (speed > 0 && speed <= TOP_SPEED) belief.velocity = scale(subtract(location, seen.location), perSecond);
  else if (belief.velocity) belief.velocity = null;
}

function record(belief: Belief, sensations: readonly Sensation[], senses: Senses, observation: Observation): void {
  const isNews = belief.awareness === 0 && !hasFreshSign(belief);
  for (const stimulus of belief.stimuli) stimulus.detected = false;
  let clearest: Sensation | undefined;
  for (const sensation of sensations) {
    if (sensation.source !== belief.target || !isSensed(senses, sensation)) continue;
    const location = copy(sensation.location);
    if (sensation.sense === 'sight') noteVelocity(belief, location, observation.nowMs);
    remember(belief, sensation, location, tuningOf(senses, sensation.sense) as SenseTuning, observation);
    if (sensation.exposes) belief.exposed = true;
    if (!isClearer(sensation, clearest)) continue;
    clearest = sensation;
    belief.lastKnownLocation = location;
  }
  belief.visible = clearest?.sense === 'sight';
  if (clearest === undefined || !isNews) return;
  belief.firstLocation = belief.lastKnownLocation;
  belief.reactMs = observation.nowMs + senses.awareness.reactionMs;
}

/** Whether any sense picked the target up at the latest look. */
export const hasFreshSign = ({ stimuli }: Belief): boolean => stimuli.some(({ detected }) => detected);

/** Writes what is sensed into the beliefs: where each target is, and whether it is in sight. News starts the reaction time. */
export function recordStimuli(): PerceptionStage {
  return onLook(({ memory, senses, observation }, sensations) => {
    for (const belief of memory.beliefs) record(belief, sensations, senses, observation);
  });
}

/** Drops the stimuli that have grown too old, and all those of a target that is gone. */
export function expireStimuli(): PerceptionStage {
  return onLook(({ memory, observation: { nowMs, gone } }) => {
    for (const belief of memory.beliefs) {
      if (belief.target !== null && gone?.includes(belief.target)) {
        belief.stimuli = [];
        belief.visible = false;
      }
      for (const stimulus of belief.stimuli) {
        if (!stimulus.detected && stimulus.expiresMs <= nowMs)
          belief.stimuli = belief.stimuli.filter((other) => other !== stimulus);
      }
    }
  });
}

const hasStimuli = ({ stimuli }: Belief): boolean => stimuli.length > 0;

/** Drops the beliefs that have no stimulus left. */
export function forgetBeliefs(): PerceptionStage {
  return onLook(({ memory }) => {
    if (memory.beliefs.every(hasStimuli)) return;
    const kept = memory.beliefs.filter(hasStimuli);
    memory.beliefs = kept.length > 0 ? kept : NO_BELIEFS;
  });
}
