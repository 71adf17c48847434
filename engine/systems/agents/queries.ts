// What the contexts of a spatial query mean to an agent.

import { isRecord } from '../../../core/json.js';
import { lookUp } from '../../../core/names.js';
import type { Vec3 } from '../../../core/vector.js';
import { goalOf } from '../../space/movement/goal.js';
import type { Body } from '../../space/space.js';
import { holds } from '../../trees/blackboard.js';
import { targetOf } from '../perception/index.js';
import { attitudeOf } from '../players/index.js';
import { agentOf, isLivingAgent } from './lookup.js';
import { postOf } from './movement.js';
import type { Simulation } from './scope.js';
import type { AgentState } from './state.js';

/** Metres within which a friend counts as an ally. */
const ALLY_RANGE = 20;
/** In a mob the range is halved until it holds no more bodies than this, so that a query costs no more there. */
const MOST_ALLIES = 64;
const LEAST_RANGE = 1;

/** What the agent believes that it has to fear. */
export function threatTo(agent: AgentState): Vec3 | undefined {
  const belief = targetOf(agent);
  const prefersTarget = belief?.visible === true || agent.fear === 'calm';
  return (
    (prefersTarget ? belief?.lastKnownLocation : undefined) ?? agent.perception.threat ?? belief?.lastKnownLocation
  );
}

function alliesOf(sim: Simulation, agent: AgentState): AgentState[] {
  const within = (range: number) =>
    sim.space.nearby(agent.position, range, [], { fromSerial: 0, most: MOST_ALLIES + 1 });
  let near = within(ALLY_RANGE);
  for (let range = ALLY_RANGE / 2; near.length > MOST_ALLIES && range >= LEAST_RANGE; range /= 2) near = within(range);
  return near
    .filter(isLivingAgent)
    .filter((other) => other !== agent && attitudeOf(sim, agent.team, other.team) === 'friendly');
}

const listed = (place: Vec3 | undefined): Vec3[] => (place === undefined ? [] : [place]);

const CONTEXTS: Readonly<Record<string, (sim: Simulation, agent: AgentState) => readonly Vec3[]>> = {
  target: (_sim, agent) => listed(targetOf(agent)?.lastKnownLocation),
  threat: (_sim, agent) => listed(threatTo(agent)),
  post: (_sim, agent) => [postOf(agent).position],
  allies: (sim, agent) => alliesOf(sim, agent).map(({ position }) => position),
  claims: (sim, agent) => alliesOf(sim, agent).map((ally) => goalOf(ally)?.to ?? ally.position),
};

/** Any other name is a blackboard key, which may hold a place or a list of them. */
export function agentQueryContext(sim: Simulation, asker: Body, name: string): readonly Vec3[] | undefined {
  const agent = agentOf(sim, asker.id);
  if (agent === undefined) return undefined;
  const stock = lookUp(CONTEXTS, name);
  if (stock !== undefined) return stock(sim, agent);
  if (!Object.hasOwn(agent.blackboard, name)) return undefined;
  return [agent.blackboard[name]].flat().filter((value): value is Vec3 => isRecord(value) && holds('vector', value));
}
