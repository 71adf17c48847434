// The two services that put what perception believes on the blackboard.

import { fadingAwareness } from '../../../../streams/perception/fading.js';
import type { Belief } from '../../../../streams/perception/memory.js';
import { ALLOWS_SLEEP, type ParamDeclaration } from '../../../trees/behaviours.js';
import type { KeyType } from '../../../trees/blackboard.js';
import type { Run } from '../../../trees/run.js';
import { beliefAbout, bestBelief } from '../../perception/index.js';
import { type Context, type NodePack, stockService } from './environment.js';

const key = (keyType: KeyType, name?: string): ParamDeclaration =>
  name === undefined ? { type: 'key', keyType, optional: true } : { type: 'key', keyType, default: name };

const PERCEPTION_KEYS = {
  sensedActorKey: key('string', 'sensedActor'),
  candidateScoreKey: key('number', 'candidateScore'),
  normalizedCandidateScoreKey: key('number', 'normalizedCandidateScore'),
  accumulatedAwarenessKey: key('number', 'accumulatedAwareness'),
  awarenessLevelKey: key('string', 'awarenessLevel'),
  firstPerceivedLocationKey: key('vector', 'firstPerceivedLocation'),
  currentTargetLocationKey: key('vector', 'currentTargetLocation'),
  lastKnownLocationKey: key('vector', 'lastKnownLocation'),
};

type PerceptionKeys = Record<keyof typeof PERCEPTION_KEYS, string>;

/** A belief's score runs from 0 to this. */
const TOP_SCORE = 2;

const AMOUNT_KEYS = ['candidateScoreKey', 'normalizedCandidateScoreKey', 'accumulatedAwarenessKey'] as const;

function writeAmounts(context: Context<PerceptionKeys>, belief: Belief | undefined): void {
  const { env, params, set } = context;
  const fading = belief && fadingAwareness(env.agent.perception, belief);
  if (fading === undefined) {
    const { score = 0, awareness = 0 } = belief ?? {};
    set(params.candidateScoreKey, score);
    set(params.normalizedCandidateScoreKey, score / TOP_SCORE);
    set(params.accumulatedAwarenessKey, awareness);
    return;
  }
  const [value, perSecond, sinceMs] = fading;
  const run = context as object as Run;
  run.setFading(params.candidateScoreKey, fading);
  run.setFading(params.normalizedCandidateScoreKey, [value / TOP_SCORE, perSecond / TOP_SCORE, sinceMs]);
  run.setFading(params.accumulatedAwarenessKey, fading);
}

/** The keys keep the values that they have when the service stops. */
function holdAmounts({ params, get, set }: Context<PerceptionKeys>): void {
  for (const name of AMOUNT_KEYS) set(params[name], get(params[name]));
}

function updatePerception(context: Context<PerceptionKeys>): void {
  const { env, params, get, set } = context;
  const belief = bestBelief(env.agent);
  // Only a belief leaves a location, so without either there is nothing to clear.
  if (belief === undefined && get(params.firstPerceivedLocationKey) === null) return;
  const { target = null, level = 'Unaware' } = belief ?? {};
  set(params.sensedActorKey, target);
  writeAmounts(context, belief);
  set(params.awarenessLevelKey, level);
  set(params.firstPerceivedLocationKey, belief?.firstLocation);
  set(params.currentTargetLocationKey, env.sim.find(target ?? '') && belief?.lastKnownLocation);
  set(params.lastKnownLocationKey, belief?.lastKnownLocation);
}

const SENSOR_KEYS = {
  sensedActorKey: key('string', 'sensedActor'),
  detectedKey: key('boolean'),
  strengthKey: key('number'),
  ageKey: key('number'),
  stimulusLocationKey: key('vector'),
  receiverLocationKey: key('vector'),
  tagKey: key('list'),
};

function sensorData(context: Context<{ sense: string } & Partial<Record<keyof typeof SENSOR_KEYS, string>>>): void {
  const { env, params, get, set } = context;
  const actor = get(params.sensedActorKey);
  const belief = beliefAbout(env.agent, actor as string | null);
  const stimulus = belief?.stimuli.find(({ sense }) => sense === params.sense);
  set(params.detectedKey, stimulus?.detected ?? false);
  set(params.strengthKey, stimulus?.strength ?? 0);
  set(params.ageKey, stimulus === undefined ? null : (env.nowMs - stimulus.sensedMs) / 1000);
  set(params.stimulusLocationKey, stimulus?.location ?? null);
  set(params.receiverLocationKey, stimulus?.receiverLocation ?? null);
  set(params.tagKey, stimulus?.tags ?? null);
}

export const sensingNodes: NodePack = {
  keys: {
    sensedActor: 'string',
    candidateScore: 'number',
    normalizedCandidateScore: 'number',
    accumulatedAwareness: 'number',
    awarenessLevel: { type: 'string', default: 'Unaware' },
    firstPerceivedLocation: 'vector',
    currentTargetLocation: 'vector',
    lastKnownLocation: 'vector',
  },
  services: {
    /**
     * Writes the best belief to these keys, and clears them when nothing is remembered. The score runs from 0 to 2, and
     * the normalized score and awareness from 0 to 1. The actor and the current location, which is where the target was
     * last sensed, are null for an unknown source.
     */
    updatePerception: stockService({
      params: PERCEPTION_KEYS,
      [ALLOWS_SLEEP]: true,
      tick: updatePerception,
      stop: holdAmounts,
    }),
    /**
     * Writes one sense's stimulus from the actor in a key. `sense` is `sight`, `hearing`, `damage`, `team` or one of
     * the archetype's `customSenses`. The age is in seconds, and null without a stimulus. Several can run at once.
     */
    sensorData: stockService({ params: { sense: { type: 'string' }, ...SENSOR_KEYS }, tick: sensorData }),
  },
};
