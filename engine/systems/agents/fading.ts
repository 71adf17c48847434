// An agent's amounts of awareness and fear, and the keys that mirror them, may be stored as numbers that fade.

import { lookUp } from '../../../core/names.js';
import { type Blackboard, fixFading } from '../../trees/blackboard.js';
import { compiledOf } from './content/compiled.js';
import type { Simulation } from './scope.js';
import type { AgentState } from './state.js';
import { lastTurnMs } from './update-groups.js';

/** Replaces each fading key by its value on the agent's latest turn. `values` may be a copy of its blackboard. */
export function fixFadingKeys(sim: Simulation, agent: AgentState, values: Blackboard = agent.blackboard): void {
  // The archetype of an agent that was removed may have left the content since.
  if (lookUp(sim.content.archetypes, agent.archetype) === undefined) return;
  fixFading(values, compiledOf(sim, agent).tree.keys, lastTurnMs(sim, agent));
}
