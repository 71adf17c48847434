import type { PerceptionChartEvent } from '../../streams/perception-memory.js';
import { defaultSenses, type Senses } from '../../streams/senses.js';
import type { Simulation } from '../simulation.js';
import type { AgentState } from './state.js';

/** The archetype's senses under the agent's variant and the difficulty. Agents that are alike share one object. */
export function sensesOf(_sim: Simulation, _agent: AgentState): Senses {
  return defaultSenses;
}

/** Gives an edge of perception to the agent's charts. */
export function perceive(_sim: Simulation, _agent: AgentState, _event: PerceptionChartEvent): void {}
