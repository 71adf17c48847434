import type { MoveStatus } from '../../../../core/host.js';
import { cloneJson } from '../../../../core/json.js';
import { copy, type Vec3 } from '../../../../core/vector.js';
import type { AwarenessLevel } from '../../../../streams/perception/memory.js';
import { goalOf } from '../../../space/movement/goal.js';
import { bestBelief, currentMemory, targetOf } from '../../perception/index.js';
import { holdsToken } from '../combat/tokens.js';
import { compiledOf } from '../content/compiled.js';
import { describeCrossing } from '../crossings.js';
import { postOf } from '../movement.js';
import type { Simulation } from '../scope.js';
import type { AgentState } from '../state.js';
import type { AgentView, LinkCrossing, VariantFields } from './view.js';

// Symbols, so that a game written in JavaScript cannot reach the live state through `agent.state`.
export const SIM = Symbol('sim');
export const STATE = Symbol('state');

/** Nothing fades in an agent that has been removed. */
const memoryOf = (sim: Simulation, agent: AgentState) =>
  sim.find(agent.id) === agent ? currentMemory(sim, agent) : agent.perception;

export abstract class AgentReader implements AgentView {
  protected abstract get [SIM](): Simulation;
  protected abstract get [STATE](): AgentState;

  get id(): string {
    return this[STATE].id;
  }
  get archetype(): string {
    return this[STATE].archetype;
  }
  get team(): string {
    return this[STATE].team;
  }
  get position(): Vec3 {
    return copy(this[STATE].position);
  }
  get facing(): Vec3 {
    return copy(this[STATE].facing);
  }
  get health(): number {
    return this[STATE].health;
  }
  get maxHealth(): number {
    return this[STATE].maxHealth;
  }
  get isDead(): boolean {
    return this[STATE].mode === 'dead';
  }
  get mode(): string {
    return this[STATE].mode;
  }
  get group(): string {
    return this[STATE].group;
  }
  get fear(): string {
    return this[STATE].fear;
  }
  get fearAmount(): number {
    return memoryOf(this[SIM], this[STATE]).fear;
  }
  get awareness(): AwarenessLevel {
    return bestBelief(this[STATE])?.level ?? 'Unaware';
  }
  get awarenessAmount(): number {
    return memoryOf(this[SIM], this[STATE]).beliefs[0]?.awareness ?? 0;
  }
  get target(): string | null {
    return targetOf(this[STATE])?.target ?? null;
  }
  get lastKnownLocation(): Vec3 | null {
    const belief = targetOf(this[STATE]);
    return belief === undefined ? null : copy(belief.lastKnownLocation);
  }
  get holdsToken(): boolean {
    return holdsToken(this[SIM], this[STATE]);
  }
  get variant(): string | null {
    return this[STATE].variant;
  }
  get variantFields(): VariantFields {
    return cloneJson(compiledOf(this[SIM], this[STATE]).variant.fields);
  }
  get route(): string | null {
    return this[STATE].route;
  }
  get post(): Vec3 {
    return postOf(this[STATE]).position;
  }
  get profile(): string {
    return this[STATE].profile;
  }
  get moveStatus(): MoveStatus | 'idle' {
    return this[STATE].moveStatus;
  }
  get crossing(): LinkCrossing | null {
    return describeCrossing(this[STATE]);
  }
  get destination(): Vec3 | null {
    return goalOf(this[STATE])?.to ?? null;
  }
}
