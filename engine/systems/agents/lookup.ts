import { unknownName } from '../../../core/names.js';
import type { Vec3 } from '../../../core/vector.js';
import type { Body } from '../../space/space.js';
import type { Simulation } from './scope.js';
import type { AgentState } from './state.js';

export function agentOf(sim: Simulation, id: string): AgentState | undefined {
  const body = sim.find(id);
  return body?.kind === 'agent' ? body : undefined;
}

/** Throws if there is none. */
export function findAgent(sim: Simulation, id: string): AgentState {
  const agent = agentOf(sim, id);
  if (agent !== undefined) return agent;
  const known = sim.state.agents.map((other) => other.id);
  throw unknownName('agent', id, known);
}

/** Dead or unconscious: a body on the floor, which senses nothing and is nobody's target. */
export const isDown = ({ mode }: Pick<AgentState, 'mode'>): boolean => mode === 'dead' || mode === 'unconscious';

/** Neither dead nor unconscious. */
export const isLivingAgent = (body: Body): body is AgentState => body.kind === 'agent' && !isDown(body as AgentState);

export const livingAgentsNear = (sim: Simulation, position: Vec3, range: number): AgentState[] =>
  sim.space.nearby(position, range).filter(isLivingAgent);
