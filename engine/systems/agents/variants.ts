import { lookUp } from '../../../core/names.js';
import { distanceSquared } from '../../../core/vector.js';
import { targetOf } from '../perception/index.js';
import type { PlayerState } from '../players/index.js';
import { archetypeOf, compiledOf } from './content/compiled.js';
import { resumeMove } from './movement.js';
import { type CompiledArchetype, environmentOf } from './nodes/environment.js';
import type { Simulation } from './scope.js';
import { wake } from './sleep.js';
import { agentsSliceOf, playstyleOf } from './slice.js';
import { fillSlots, slotFault } from './slots.js';
import type { AgentState } from './state.js';

const createFaults = () => new Map<CompiledArchetype, string | undefined>();

/** A variant is broken for an archetype whose tree cannot take its subtrees. */
function faultOf(sim: Simulation, archetype: string, variant: string): string | undefined {
  const faults = sim.local(createFaults);
  const compiled = compiledOf(sim, { archetype, variant });
  if (!faults.has(compiled)) faults.set(compiled, slotFault(sim, compiled));
  return faults.get(compiled);
}

export function mappedVariant(sim: Simulation, archetype: string, playstyle: string | null): string | null {
  const { variants, defaultVariant } = archetypeOf(sim.content, archetype);
  return (playstyle === null ? null : lookUp<string | null>(variants, playstyle)) ?? defaultVariant;
}

/** `wanted` if it is sound, else the default if that is, else none. It changes nothing. */
export function soundVariant(sim: Simulation, archetype: string, wanted: string | null): string | null {
  const choices = [wanted, archetypeOf(sim.content, archetype).defaultVariant];
  return choices.find((name) => name !== null && faultOf(sim, archetype, name) === undefined) ?? null;
}

function warnIfBroken(sim: Simulation, archetype: string, variant: string): void {
  const fault = faultOf(sim, archetype, variant);
  const key = JSON.stringify([archetype, variant]);
  if (fault === undefined || agentsSliceOf(sim).warned.includes(key)) return;
  agentsSliceOf(sim).warned.push(key);
  const message = `The archetype "${archetype}" cannot use the variant "${variant}", and falls back to its default: ${fault}`;
  sim.emit({ type: 'warning', source: `variants.${variant}`, message });
}

export function writeVariantKeys(sim: Simulation, agent: AgentState): void {
  wake(agent);
  agent.blackboard.playerPlaystyle = agent.playstyle;
  agent.blackboard.variant = agent.variant;
  agent.blackboard.aggression = compiledOf(sim, agent).variant.aggression;
}

/** `isFirst` is a new agent's, which is applied but is no change. */
export function applyVariant(sim: Simulation, agent: AgentState, wanted: string | null, isFirst = false): void {
  if (wanted !== null) warnIfBroken(sim, agent.archetype, wanted);
  const from = agent.variant;
  const to = soundVariant(sim, agent.archetype, wanted);
  agent.variant = to;
  writeVariantKeys(sim, agent);
  if (to === from && !isFirst) return;
  fillSlots(sim, agent);
  resumeMove(environmentOf(sim, agent, compiledOf(sim, agent)));
  sim.emit({ type: 'agent.variantApplied', agent: agent.id, variant: to });
  if (!isFirst) sim.emit({ type: 'agent.variantChanged', agent: agent.id, from, to });
}

/** Of equals, the first. */
export function nearestPlayer(players: readonly PlayerState[], { position }: AgentState): PlayerState | undefined {
  const gaps = players.map((player) => distanceSquared(player.position, position));
  return players[gaps.indexOf(Math.min(...gaps))];
}

/** Its target's playstyle, else the nearest player's. */
export function playstyleFor(sim: Simulation, agent: AgentState, nearest: PlayerState | undefined): string | null {
  const id = targetOf(agent)?.target;
  const target = id === undefined || id === null ? undefined : sim.find(id);
  const player = target?.kind === 'player' ? target : nearest;
  return player === undefined ? null : playstyleOf(sim, player);
}

/** Asked once a turn, so that of several changes since the last, only the last counts. */
export function followPlaystyle(sim: Simulation, agent: AgentState, nearest: PlayerState | undefined): void {
  const playstyle = playstyleFor(sim, agent, nearest);
  if (playstyle === agent.playstyle) return;
  agent.playstyle = playstyle;
  agent.pinned = false;
  applyVariant(sim, agent, mappedVariant(sim, agent.archetype, playstyle));
}
