import { distanceSquared } from '../../core/vector.js';
import type { Simulation, System } from '../simulation.js';
import { createKits, type Kits, kitOf } from './kit.js';
import { ledgerOf } from './ledger.js';
import { packPost, resumeMove } from './movement.js';
import { type AgentEnvironment, environmentOf } from './nodes/environment.js';
import { refitAgents } from './refit.js';
import { dueAgents, ticksPerTurn } from './schedule.js';
import type { AgentState } from './state.js';
import { followPlaystyle, nearestPlayer, writeVariantKeys } from './variants.js';

/** One environment serves every agent's turn, so that a quiet one allocates nothing. */
class Thinker {
  private readonly kits: Kits;
  private env: { -readonly [Key in keyof AgentEnvironment]: AgentEnvironment[Key] } | undefined;

  constructor(private readonly sim: Simulation) {
    this.kits = sim.local(createKits);
  }

  /** `mayDoze` is a turn that a calm agent skips if every player is far away. */
  think(agent: AgentState, mayDoze: boolean): void {
    if (!agent.running || agent.group === 'disabled') return;
    const { sim } = this;
    const nearest = nearestPlayer(sim.state.players, agent);
    if (mayDoze && nearest !== undefined && agent.group === 'calm') {
      const { farRange } = sim.content.agents;
      if (distanceSquared(agent.position, nearest.position) > farRange * farRange) return;
    }
    agent.post ??= packPost(agent.position, agent.facing);
    followPlaystyle(sim, agent, nearest);
    const kit = this.kits.get(agent.archetype, agent.variant);
    this.env ??= environmentOf(sim, agent, kit);
    const { env } = this;
    env.nowMs = sim.state.timeMs;
    env.blackboard = agent.blackboard;
    env.agent = agent;
    env.kit = kit;
    kit.tree.tick(agent.memory, env);
  }
}

const createThinker = (sim: Simulation) => new Thinker(sim);

export const thinkSystem: System = {
  key: 'thinking',
  phase: 'think',
  init: () => null,
  step(_, sim) {
    refitAgents(sim);
    const thinker = sim.local(createThinker);
    const due = dueAgents(sim);
    const { urgent } = ledgerOf(sim);
    if (urgent.length > 0) {
      for (const id of urgent.splice(0)) {
        const agent = sim.find(id);
        if (agent?.kind === 'agent') thinker.think(agent, false);
      }
    }
    const period = ticksPerTurn(sim);
    const farTurns = Math.max(1, Math.round(sim.content.agents.farThinkMs / (period * sim.content.tickMs)));
    const turn = Math.floor(sim.state.tick / period);
    for (let i = 0; i < due.length; i++) {
      const agent = due[i] as AgentState;
      thinker.think(agent, (turn + Math.floor(agent.serial / period)) % farTurns !== 0);
    }
  },
  on: {
    'content.changed'(_event, _, sim) {
      ledgerOf(sim).warned = [];
      refitAgents(sim);
      for (const agent of sim.state.agents) {
        writeVariantKeys(sim, agent);
        resumeMove(environmentOf(sim, agent, kitOf(sim, agent)));
      }
    },
  },
};
