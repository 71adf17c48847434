// An agent's turn at thinking: it follows the players' style of play, and ticks its tree.

import type { PlayerState } from '../players/index.js';
import { compiledOf } from './content/compiled.js';
import { packPost, resumeMove } from './movement.js';
import { environmentOf } from './nodes/environment.js';
import { refitAgents } from './refit.js';
import type { Simulation, Subsystem } from './scope.js';
import { THINKING, wake } from './sleep.js';
import { agentsSliceOf, playstyleOf } from './slice.js';
import type { AgentState } from './state.js';
import { dueGroup, isDozing, type UpdateGroup, wakeAllAgents } from './update-groups.js';
import { followPlaystyle, nearestPlayer, writeVariantKeys } from './variants.js';

const canThink = ({ running, group }: AgentState): boolean => running && group !== 'disabled';

function prepare(sim: Simulation, agent: AgentState, nearest: PlayerState | undefined): void {
  if (!canThink(agent)) return;
  agent.post ??= packPost(agent.position, agent.facing);
  followPlaystyle(sim, agent, nearest);
}

/** Returns the time until which thinking again would do nothing. */
function think(sim: Simulation, agent: AgentState): number {
  if (!canThink(agent)) return Infinity;
  const compiled = compiledOf(sim, agent);
  compiled.tree.tick(agent.memory, environmentOf(sim, agent, compiled));
  return compiled.tree.idleUntilMs;
}

/** Who the players were, and how each played, when the agents last looked. */
const createPlaystyles = () => ({ players: [] as PlayerState[], playstyles: [] as (string | null)[] });

/** Wakes every agent if any has changed. */
function notePlaystyles(sim: Simulation): readonly (string | null)[] {
  const { players } = sim.state;
  const known = sim.local(createPlaystyles);
  const isKnown = (player: PlayerState, at: number) =>
    player === known.players[at] && playstyleOf(sim, player) === known.playstyles[at];
  if (players.length !== known.players.length || !players.every(isKnown)) {
    Object.assign(known, { players: [...players], playstyles: players.map((player) => playstyleOf(sim, player)) });
    wakeAllAgents(sim);
  }
  return known.playstyles;
}

function thinkInTurn(sim: Simulation, group: UpdateGroup): void {
  const { players, timeMs } = sim.state;
  const { agents, crowd, nearestPlayers } = group;
  const { untilMs } = group.alarmsOf(THINKING);
  const playstyles = notePlaystyles(sim);
  crowd.measureTo(players);
  for (let index = 0; index < agents.length; index++) {
    const nearest = crowd.nearest[index] as number;
    const before = nearestPlayers[index] as number;
    if (nearest !== before && playstyles[nearest] !== playstyles[before]) untilMs[index] = 0;
    nearestPlayers[index] = nearest;
    if (timeMs < (untilMs[index] as number)) continue;
    const agent = agents[index] as AgentState;
    if (isDozing(sim, agent, crowd.gaps[index] as number)) continue;
    prepare(sim, agent, players[nearest]);
    // Set first, so that a `wake` in the middle of the tick counts.
    untilMs[index] = Infinity;
    const idleUntilMs = think(sim, agent);
    untilMs[index] = Math.min(untilMs[index] as number, idleUntilMs);
  }
}

export const thinkSubsystem: Subsystem = {
  key: 'thinking',
  phase: 'think',
  init: () => null,
  step(_, sim) {
    refitAgents(sim);
    const due = dueGroup(sim);
    for (const id of agentsSliceOf(sim).urgent.splice(0)) {
      const agent = sim.find(id);
      if (agent?.kind !== 'agent') continue;
      wake(agent);
      prepare(sim, agent, nearestPlayer(sim.state.players, agent));
      think(sim, agent);
    }
    if (due !== undefined) thinkInTurn(sim, due);
  },
  on: {
    'content.changed'(_event, _, sim) {
      agentsSliceOf(sim).warned = [];
      refitAgents(sim);
      for (const agent of sim.state.agents) {
        writeVariantKeys(sim, agent);
        resumeMove(environmentOf(sim, agent, compiledOf(sim, agent)));
      }
    },
  },
};
