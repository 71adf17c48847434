// Agents as perception knows them: as observers, and as things that other observers can sense.

import { GloamError, messageOf } from '../../../core/errors.js';
import { memoize } from '../../../core/memo.js';
import type { PerceptionEdge } from '../../../streams/perception/memory.js';
import type { Senses } from '../../../streams/perception/senses.js';
import {
  creditDamage,
  feelWound,
  forgetAll,
  type ObserverKind,
  type PerceivableKind,
  silence,
  targetOf,
  threaten,
  witnessDeath,
  witnessWound,
} from '../perception/index.js';
import { controllerKind, fearKind } from './charts.js';
import { compiledOf } from './content/compiled.js';
import { agentOf, isDown, livingAgentsNear } from './lookup.js';
import type { CompiledArchetype } from './nodes/environment.js';
import type { ChartKind, Simulation, Subsystem } from './scope.js';
import { attendTo, wake } from './sleep.js';
import { type EnemyScale, enemyScale } from './slice.js';
import type { AgentState, Dulling } from './state.js';
import { lastTurnMs, wakeAllAgents } from './update-groups.js';

const LOSE_SIGHT_FACTOR = 1.2;

/** Always from the archetype's own numbers, so that changes of variant and difficulty do not compound. */
function scaledSenses({ archetype, variant }: CompiledArchetype, { skill }: EnemyScale): Senses {
  const { sight, hearing, damage, alarms, customSenses, awareness, fear, attack } = archetype;
  const { sightRange, hearingRange, reactionTime } = variant;
  return {
    sight: {
      ...sight,
      gain: sight.gain * skill,
      range: sight.range * sightRange,
      loseSightRange: (sight.loseSightRange ?? sight.range * LOSE_SIGHT_FACTOR) * sightRange,
    },
    // A sound mostly dies away well inside the range, so keener ears must also hear fainter ones.
    hearing: { ...hearing, range: hearing.range * hearingRange, gain: hearing.gain * hearingRange },
    damage,
    alarms,
    customSenses,
    awareness: { ...awareness, reactionMs: (awareness.reactionMs * reactionTime) / skill },
    fear,
    reach: attack.range,
  };
}

const sensesUnder = memoize((scale: EnemyScale) =>
  memoize((compiled: CompiledArchetype) => scaledSenses(compiled, scale)),
);

/** Keenness takes only a few values, so keen agents share their senses too. */
const keenerSenses = memoize((_: Senses) => new Map<number, Senses>());

function sharpened(senses: Senses, keenness: number): Senses {
  const known = keenerSenses(senses);
  const { sight, awareness } = senses;
  const keener = known.get(keenness) ?? {
    ...senses,
    sight: { ...sight, gain: sight.gain * keenness },
    awareness: { ...awareness, reactionMs: awareness.reactionMs / keenness },
  };
  known.set(keenness, keener);
  return keener;
}

/** Dulled agents share their senses, listed by the share of sight and then of hearing that is kept. */
const dullerSenses = memoize((_: Senses) => new Map<number, Map<number, Senses>>());

function dulled(senses: Senses, kept: Dulling): Senses {
  const known = dullerSenses(senses);
  const found = known.get(kept.sight)?.get(kept.hearing);
  if (found !== undefined) return found;
  const { sight, hearing } = senses;
  const duller = {
    ...senses,
    sight: {
      ...sight,
      enabled: sight.enabled && kept.sight > 0,
      range: sight.range * kept.sight,
      loseSightRange: sight.loseSightRange * kept.sight,
    },
    hearing: {
      ...hearing,
      range: hearing.range * kept.hearing,
      // A dull ear needs a louder sound: from its own threshold when whole, up to the loudest of all when deaf.
      threshold: 1 - (1 - hearing.threshold) * kept.hearing,
      enabled: hearing.enabled && kept.hearing > 0,
    },
  };
  known.set(kept.sight, (known.get(kept.sight) ?? new Map()).set(kept.hearing, duller));
  return duller;
}

/** The archetype's senses under the agent's variant and the difficulty. Agents that are alike share one object. */
export function sensesOf(sim: Simulation, agent: AgentState): Senses {
  let senses = sensesUnder(enemyScale(sim))(compiledOf(sim, agent));
  if (agent.dulled) senses = dulled(senses, agent.dulled);
  if (agent.detour?.dulled) senses = dulled(senses, agent.detour.dulled);
  return agent.keenness === undefined ? senses : sharpened(senses, agent.keenness);
}

/** A game's own chart may throw, which is reported and ends nothing. */
function tellChart(
  sim: Simulation,
  kind: ChartKind<AgentState>,
  agent: AgentState,
  event: { type: string; level?: string },
): void {
  try {
    sim.charts.send(kind, agent, event);
  } catch (error) {
    const code = error instanceof GloamError ? error.code : 'extension-failed';
    sim.emit({ type: 'error', code, message: messageOf(error), source: `charts.${kind.name}`, agent: agent.id });
  }
}

/** Charts get an edge without the observer's id, so that all agents share the charts' remembered steps. */
function passOnEdge(sim: Simulation, agent: AgentState, edge: PerceptionEdge): void {
  const { id } = agent;
  if (edge.type === 'sight.gained') sim.emit({ type: 'agent.sightGained', agent: id, target: edge.target });
  else if (edge.type === 'sight.lost') sim.emit({ type: 'agent.sightLost', agent: id, target: edge.target });
  else if (edge.type === 'awareness.changed')
    sim.emit({ type: 'agent.awarenessChanged', agent: id, target: edge.target, from: edge.from, to: edge.to });
  else if (edge.type === 'best.changed')
    sim.emit({ type: 'agent.targetChanged', agent: id, from: edge.from, to: edge.to });
  else if (edge.type === 'fear.changed') tellChart(sim, fearKind, agent, { type: edge.type, level: edge.level });
  else tellChart(sim, controllerKind, agent, { type: edge.type });
}

export const agentObservers: ObserverKind<AgentState, Simulation> = {
  kind: 'agent',
  all: ({ state }) => state.agents,
  takeTurns: (sim, watched, turn) => attendTo(sim, 'sensing', watched, turn),
  wakeAll: wakeAllAgents,
  lastTurnMs,
  sensesOf,
  conditionOf: ({ mode }) => (mode === 'dead' || mode === 'unconscious' || mode === 'stunned' ? mode : 'awake'),
  perceived(sim, agent, edges) {
    wake(agent);
    for (const edge of edges) sim.causes.trace('perception', agent.id, edge, () => passOnEdge(sim, agent, edge));
  },
};

/** Every team that an agent has been on since the last load. One too many only costs a search. */
const createAgentTeams = (sim: Simulation): Set<string> => new Set(sim.state.agents.map(({ team }) => team));

/** Call it when an agent joins a team. Sleeping observers may have an interest in a team that is new. */
export function noteTeam(sim: Simulation, team: string): void {
  const teams = sim.local(createAgentTeams);
  if (!teams.has(team)) wakeAllAgents(sim);
  teams.add(team);
}

export const perceivableAgents: PerceivableKind<AgentState, Simulation> = {
  kind: 'agent',
  find: agentOf,
  teams: (sim) => sim.local(createAgentTeams),
  near: livingAgentsNear,
  isGone: isDown,
  visibilityOf: () => 1,
  powerOf: () => 0,
};

/** Tells perception of what befalls agents, and of what they do to others. */
export const noticingSubsystem: Subsystem = {
  key: 'agentSenses',
  phase: 'react',
  init: () => null,
  on: {
    'attack.started': ({ target }, _, sim) => threaten(sim, target),
    'agent.damaged'({ agent: id, from, amount, indirect }, _, sim) {
      creditDamage(sim, from, amount);
      const agent = agentOf(sim, id);
      if (agent === undefined || isDown(agent)) return;
      feelWound(sim, agent, indirect ? undefined : from);
      witnessWound(sim, agent);
    },
    'agent.died'({ agent: id, killer }, _, sim) {
      const agent = agentOf(sim, id);
      if (agent === undefined) return;
      forgetAll(sim, agent);
      witnessDeath(sim, agent, killer);
    },
    'agent.modeChanged'({ agent: id, to }, _, sim) {
      const agent = to === 'unconscious' ? agentOf(sim, id) : undefined;
      if (agent !== undefined) forgetAll(sim, agent);
    },
    // Forgetting a target ends no search by itself, but the target's death does.
    'agent.targetChanged'({ agent: id, from }, _, sim) {
      const [agent, prey] = [agentOf(sim, id), sim.find(from ?? '')];
      if (agent?.group !== 'alert' || prey?.kind !== 'player' || !prey.isDead || targetOf(agent) !== undefined) return;
      tellChart(sim, controllerKind, agent, {
        type: agent.mode === 'searching' ? 'search.finished' : 'investigation.finished',
      });
    },
    'agent.removed': ({ agent }, _, sim) => silence(sim, agent),
  },
};
