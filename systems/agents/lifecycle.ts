import { GloamError } from '../../core/errors.js';
import type { Vec3 } from '../../core/vector.js';
import type { Simulation } from '../simulation.js';
import type { AgentState } from './state.js';

export interface SpawnOptions {
  readonly id?: string;
  readonly position?: Vec3;
  readonly facing?: Vec3;
  /** The id of a route to patrol. */
  readonly route?: string;
}

export function spawnAgent(_sim: Simulation, archetype: string, _options: SpawnOptions): AgentState {
  throw new GloamError('unknown-name', `There is no archetype "${archetype}".`);
}

export function removeAgent(sim: Simulation, agent: AgentState): void {
  sim.removeBody(agent);
  sim.emit({ type: 'agent.removed', agent: agent.id });
}
