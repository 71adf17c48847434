// Which belief matters most, and what the controller is told about it.
import { distanceSquared, type Vec3 } from '../../core/vector.js';
import { hasFreshSign } from './beliefs.js';
import {
  type AwarenessLevel,
  type Belief,
  type Contact,
  type Observation,
  type PerceptionMemory,
  stimulusOf,
} from './memory.js';
import type { Senses } from './senses.js';
import { onLook, type PerceptionStage, type PerceptionTurn } from './turn.js';

const RENEW_EVERY_MS = 1000;
/** A target that has been reached must get this much further away to be out of reach. */
const REACH_HYSTERESIS = 1.15;

const EDGE_OF_CONTACT = {
  none: 'target.forgotten',
  suspected: 'target.suspected',
  lost: 'target.lost',
  seen: 'target.seen',
  reached: 'target.reached',
} as const;

const isEnough = (best: { level: AwarenessLevel } | undefined): boolean =>
  best !== undefined && best.level !== 'Unaware';

/** The best belief, if it is enough to act on. */
export function targetBelief({ beliefs }: PerceptionMemory): Belief | undefined {
  return isEnough(beliefs[0]) ? beliefs[0] : undefined;
}

/** The target when the turn began. */
const heldTarget = ({ before }: PerceptionTurn): Belief | undefined =>
  isEnough(before[0]) ? before[0]?.belief : undefined;

function scoreOf({ awareness, stimuli, visible }: Belief): number {
  let strength = 0;
  for (const stimulus of stimuli) if (stimulus.detected) strength = Math.max(strength, stimulus.strength);
  return awareness + strength / 2 + (visible ? 0.5 : 0);
}

/** Scores run from 0 to 2, so a belief that is not enough to act on ranks below all that are. */
const rank = (belief: Belief): number => (isEnough(belief) ? belief.score : belief.score - 2);

function grudgeEndMs(belief: Belief, { grudgeMs = 0 }: Senses['awareness']): number {
  const woundedMs = belief.target === null ? undefined : stimulusOf(belief, 'damage')?.sensedMs;
  return woundedMs === undefined ? -Infinity : woundedMs + grudgeMs;
}

/** Whether this target has lately hurt the observer. */
export const hasGrudge = (belief: Belief, tuning: Senses['awareness'], nowMs: number): boolean =>
  nowMs < grudgeEndMs(belief, tuning) && isEnough(belief);

/** Beliefs that fade keep their order, so the choice among them stands until a cooldown or a grudge ends. */
export function choiceHoldsUntilMs(
  { beliefs, switchedMs, observedMs }: PerceptionMemory,
  { awareness }: Senses,
): number {
  if (beliefs.length < 2) return Infinity;
  const ends = [switchedMs + awareness.switchCooldownMs, ...beliefs.map((belief) => grudgeEndMs(belief, awareness))];
  return Math.min(...ends.filter((endMs) => endMs > observedMs));
}

/**
 * Scores the beliefs and moves the best to the front. While anyone is hurting the observer, only they are in the
 * running. The present target gives way only to a clearly better one.
 */
export function chooseTarget(): PerceptionStage {
  return onLook((turn) => {
    const { memory, senses, observation } = turn;
    const { switchMargin, switchCooldownMs } = senses.awareness;
    const held = heldTarget(turn);
    const hurts = (belief: Belief) => hasGrudge(belief, senses.awareness, observation.nowMs);
    const isHurt = memory.beliefs.length > 1 && memory.beliefs.some(hurts);
    let best: Belief | undefined;
    for (const belief of memory.beliefs) {
      belief.score = scoreOf(belief);
      if (isHurt && !hurts(belief)) continue;
      if (best === undefined || rank(belief) > rank(best)) best = belief;
    }
    if (best === undefined) return;
    if (held !== undefined && isEnough(held) && (!isHurt || hurts(held))) {
      const isClearlyBetter = rank(best) > held.score + switchMargin;
      if (!isClearlyBetter || observation.nowMs - memory.switchedMs < switchCooldownMs) best = held;
    }
    if (best !== held && isEnough(best)) memory.switchedMs = observation.nowMs;
    if (best !== memory.beliefs[0]) memory.beliefs = [best, ...memory.beliefs.filter((belief) => belief !== best)];
  });
}

function isInReach(position: Vec3, target: Vec3, { reach }: Senses, wasInReach: boolean): boolean {
  const within = wasInReach ? reach * REACH_HYSTERESIS : reach;
  return distanceSquared(position, target) <= within * within;
}

function contactWith(belief: Belief | undefined, had: Contact, senses: Senses, { position }: Observation): Contact {
  if (belief === undefined) return 'none';
  // A lost target stays lost as awareness fades: that is no new suspicion.
  if (belief.level !== 'Aware') return had === 'none' || had === 'suspected' ? 'suspected' : 'lost';
  if (!belief.visible) return 'lost';
  return isInReach(position, belief.lastKnownLocation, senses, had === 'reached') ? 'reached' : 'seen';
}

/** Finds the controller chart's edges: a change of target, a change of contact with it, or a fresh sign of it. */
export function trackContact(): PerceptionStage {
  return onLook((turn) => {
    const { memory, senses, observation, edges } = turn;
    const held = heldTarget(turn);
    const belief = targetBelief(memory);
    const from = held?.target ?? null;
    const to = belief?.target ?? null;
    if (from !== to) edges.push({ type: 'best.changed', from, to });
    const had = memory.contact;
    memory.contact = contactWith(belief, belief === held ? had : 'none', senses, observation);
    const isKept = belief !== undefined && belief === held && observation.nowMs < (memory.keepsContactMs ?? 0);
    if (isKept && memory.contact === 'lost' && (had === 'seen' || had === 'reached')) memory.contact = had;
    if (memory.contact !== had) edges.push({ type: EDGE_OF_CONTACT[memory.contact] });
    else {
      if (belief === undefined || (had !== 'suspected' && had !== 'lost')) return;
      if (belief === held && (!hasFreshSign(belief) || observation.nowMs - memory.toldMs < RENEW_EVERY_MS)) return;
      edges.push({ type: 'target.renewed' });
    }
    memory.toldMs = observation.nowMs;
  });
}
