import type { Body } from '../../hosts/space.js';
import type { PerceptionMemory } from '../../streams/perception-memory.js';

export interface AgentState extends Body {
  readonly kind: 'agent';
  readonly team: string;
  health: number;
  /** The controller's innermost state, such as 'chasing', and the group that holds it, such as 'engaged'. */
  mode: string;
  group: string;
  /** Written by the perception system alone. */
  readonly perception: PerceptionMemory;
}
