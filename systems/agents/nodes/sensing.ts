// The two services that put what perception believes on the blackboard.
import { memoize } from '../../../core/memo.js';
import { lookUp } from '../../../core/names.js';
import { copy, type Vec3 } from '../../../core/vector.js';
import type { ParamDeclaration } from '../../../trees/behaviours.js';
import type { Blackboard, KeyType } from '../../../trees/blackboard.js';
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

type PerceptionKeys = Record<keyof typeof PERCEPTION_KEYS, string>;

const usesStockKeys = memoize((params: PerceptionKeys) =>
  Object.entries(PERCEPTION_KEYS).every(([name, key]) => lookUp(params, name) === key.default),
);

/** What is held, if it already says `place`, and otherwise a copy. */
function keeping(held: unknown, place: Vec3 | undefined): unknown {
  if (place === undefined) return null;
  const old = held as Vec3 | null;
  return old?.x === place.x && old.y === place.y && old.z === place.z ? old : copy(place);
}

/** The keys that go on changing after a target has been lost. */
export const FADING_KEYS = [
  'candidateScore',
  'normalizedCandidateScore',
  'accumulatedAwareness',
  'currentTargetLocation',
];

export function showFading(into: Blackboard, score: number, awareness: number, place: Vec3 | undefined): void {
  into.candidateScore = score;
  into.normalizedCandidateScore = score / TOP_SCORE;
  into.accumulatedAwareness = awareness;
  into.currentTargetLocation = keeping(into.currentTargetLocation, place);
}

function updatePerception(context: Context<PerceptionKeys>): void {
  const { env, params, blackboard } = context;
  const { beliefs } = env.agent.perception;
  const belief = beliefs.length > 0 ? beliefs[0] : undefined;
  // By far the commonest case is written field by field, which is ten times as quick as `set`.
  const isStock = blackboard === env.blackboard && usesStockKeys(params);
  const first = isStock ? blackboard.firstPerceivedLocation : context.get(params.firstPerceivedLocationKey);
  // Only a belief leaves a location, so without either there is nothing to clear.
  if (belief === undefined && first === null) return;
  const into: Blackboard = isStock ? blackboard : {};
  const target = belief?.target ?? null;
  const level = belief?.level ?? 'Unaware';
  const firstPlace = keeping(first, belief?.firstLocation);
  const lastPlace = keeping(into.lastKnownLocation, belief?.lastKnownLocation);
  const isSame = into.sensedActor === target && into.awarenessLevel === level;
  // Sensing wakes the tree for each change of belief, but a node above this one has yet to see what is written now.
  if (!isSame || firstPlace !== first || lastPlace !== into.lastKnownLocation) context.wakeAt(0);
  into.sensedActor = target;
  into.awarenessLevel = level;
  into.firstPerceivedLocation = firstPlace;
  into.lastKnownLocation = lastPlace;
  const position = target === null ? undefined : env.sim.find(target)?.position;
  showFading(into, belief?.score ?? 0, belief?.awareness ?? 0, position);
  env.hasShownBelief = true;
  if (isStock) return;
  for (const [name, key] of Object.entries(PERCEPTION_KEYS))
    context.set(lookUp(params, name), into[key.default as string]);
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
