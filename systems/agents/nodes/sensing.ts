// The two services that put what perception believes on the blackboard.
import type { ParamDeclaration } from '../../../trees/behaviours.js';
import type { KeyType } from '../../../trees/blackboard.js';
import { type Context, type Pack, stockService } from './environment.js';

/** A belief's score runs from 0 to this. */
const TOP_SCORE = 2;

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

function updatePerception(context: Context<Record<keyof typeof PERCEPTION_KEYS, string>>): void {
  const { env, params, get, set } = context;
  const belief = env.agent.perception.beliefs[0];
  // Only a belief leaves a location, so without either there is nothing to clear.
  if (belief === undefined && get(params.firstPerceivedLocationKey) === null) return;
  // Its target may move at any time.
  context.wakeAt(0);
  const target = belief?.target ?? null;
  set(params.sensedActorKey, target);
  set(params.candidateScoreKey, belief?.score ?? 0);
  set(params.normalizedCandidateScoreKey, (belief?.score ?? 0) / TOP_SCORE);
  set(params.accumulatedAwarenessKey, belief?.awareness ?? 0);
  set(params.awarenessLevelKey, belief?.level ?? 'Unaware');
  set(params.firstPerceivedLocationKey, belief?.firstLocation ?? null);
  set(params.currentTargetLocationKey, (target === null ? undefined : env.sim.find(target))?.position ?? null);
  set(params.lastKnownLocationKey, belief?.lastKnownLocation ?? null);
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
  const belief = env.agent.perception.beliefs.find(({ target }) => target === actor);
  const stimulus = belief?.stimuli.find(({ sense }) => sense === params.sense);
  set(params.detectedKey, stimulus?.detected ?? false);
  set(params.strengthKey, stimulus?.strength ?? 0);
  set(params.ageKey, stimulus === undefined ? null : (env.nowMs - stimulus.sensedMs) / 1000);
  set(params.stimulusLocationKey, stimulus?.location ?? null);
  set(params.receiverLocationKey, stimulus?.receiverLocation ?? null);
  set(params.tagKey, stimulus?.tags ?? null);
}

export const sensingPack: Pack = {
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
    updatePerception: stockService({ params: PERCEPTION_KEYS, steady: true, tick: updatePerception }),
    sensorData: stockService({ params: { sense: { type: 'string' }, ...SENSOR_KEYS }, tick: sensorData }),
  },
};
