import { createPerceptionMemory, type PerceptionMemory } from '../../streams/perception-memory.js';
import type { AgentState } from '../agents/state.js';

/** Shared by all the agents that have noticed nothing yet. */
export const BLANK_MEMORY: PerceptionMemory = Object.freeze(createPerceptionMemory());

/** The agent's memory, to be written to. */
export function ownMemory(agent: AgentState): PerceptionMemory {
  if (agent.perception === BLANK_MEMORY) agent.perception = createPerceptionMemory();
  return agent.perception;
}
