import type { Vec3 } from '../../core/vector.js';

export type AgentEvent =
  | { type: 'agent.spawned'; agent: string; archetype: string; position: Vec3 }
  | { type: 'agent.removed'; agent: string }
  | { type: 'agent.modeChanged'; agent: string; from: string; to: string }
  | { type: 'agent.damaged'; agent: string; amount: number; from?: string }
  | { type: 'agent.died'; agent: string; position: Vec3; killer?: string }
  | { type: 'attack.started'; agent: string; target: string }
  | { type: 'attack.struck'; agent: string; target: string; hit: boolean; damage: number }
  | { type: 'attack.cancelled'; agent: string; target: string };
