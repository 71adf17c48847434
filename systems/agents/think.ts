import { indexOfSerial } from '../../core/serials.js';
import { distanceSquared } from '../../core/vector.js';
import { playstyleOf } from '../director/outputs.js';
import { NOT_PACKED } from '../perception/packed-layout.js';
import type { PlayerState } from '../players/state.js';
import type { Simulation, System } from '../simulation.js';
import { createKits, type Kits, kitOf } from './kit.js';
import { ledgerOf } from './ledger.js';
import { packPost, resumeMove } from './movement.js';
import { type AgentEnvironment, environmentOf } from './nodes/environment.js';
import { refitAgents } from './refit.js';
import { createSchedule, type Schedule, ticksPerTurn, wakeAll } from './schedule.js';
import { mayShowLate } from './shown-beliefs.js';
import type { AgentState } from './state.js';
import { followPlaystyle, nearestPlayer, writeVariantKeys } from './variants.js';

/** Players differ in playstyle, so an agent's depends on who is nearest. */
const MIXED = Symbol('mixed');

function sharedPlaystyle(sim: Simulation): string | null | typeof MIXED {
  const { players } = sim.state;
  let shared: string | null = null;
  for (let i = 0; i < players.length; i++) {
    const playstyle = playstyleOf(sim, players[i] as PlayerState) ?? null;
    if (i > 0 && playstyle !== shared) return MIXED;
    shared = playstyle;
  }
  return shared;
}

/** One environment serves every agent's turn, so that a quiet one allocates nothing. */
class Thinker {
  private readonly kits: Kits;
  private readonly schedule: Schedule;
  private readonly mayShowLate: boolean;
  private playstyle: string | null | typeof MIXED = null;
  private env: { -readonly [Key in keyof AgentEnvironment]: AgentEnvironment[Key] } | undefined;

  constructor(private readonly sim: Simulation) {
    this.kits = sim.local(createKits);
    this.schedule = sim.local(createSchedule);
    this.mayShowLate = mayShowLate(sim);
  }

  step(): void {
    const { sim, schedule } = this;
    const due = schedule.due();
    const { agents, serials, wakeMs, blocks, shown } = schedule;
    this.notePlaystyle();
    const { urgent } = ledgerOf(sim);
    if (urgent.length > 0) {
      for (const id of urgent.splice(0)) {
        const index = indexOfSerial(serials, sim.find(id)?.serial ?? -1);
        if (index < 0) continue;
        wakeMs[index] = 0;
        this.think(index);
      }
    }
    const period = ticksPerTurn(sim);
    const farTurns = Math.max(1, Math.round(sim.content.agents.farThinkMs / (period * sim.content.tickMs)));
    const { timeMs, tick } = sim.state;
    const turn = Math.floor(tick / period);
    for (let i = 0; i < due.length; i++) {
      const index = due[i] as number;
      const sleeps = timeMs < (wakeMs[index] as number) && this.playstyle !== MIXED;
      if (sleeps && blocks[index] === NOT_PACKED) continue;
      const mayDoze = farTurns > 1 && (turn + Math.floor((serials[index] as number) / period)) % farTurns !== 0;
      if (mayDoze && this.dozes(agents[index] as AgentState)) continue;
      if (!sleeps || !shown.note(blocks[index] as number)) this.think(index);
    }
  }

  /** A calm agent skips most turns while every player is far away. */
  private dozes(agent: AgentState): boolean {
    const nearest = agent.group === 'calm' ? nearestPlayer(this.sim.state.players, agent) : undefined;
    const { farRange } = this.sim.content.agents;
    return nearest !== undefined && distanceSquared(agent.position, nearest.position) > farRange * farRange;
  }

  private think(index: number): void {
    const { sim } = this;
    const { agents, wakeMs, blocks, shown } = this.schedule;
    const agent = agents[index] as AgentState;
    if (blocks[index] !== NOT_PACKED) {
      shown.end(blocks[index] as number, agent);
      wakeMs[index] = 0;
    }
    if (!agent.running || agent.group === 'disabled') return;
    agent.post ??= packPost(agent.position, agent.facing);
    if (agent.playstyle !== this.playstyle) followPlaystyle(sim, agent, nearestPlayer(sim.state.players, agent));
    if (sim.state.timeMs < (wakeMs[index] as number)) return;
    const kit = this.kits.get(agent.archetype, agent.variant);
    this.env ??= environmentOf(sim, agent, kit);
    const { env } = this;
    env.nowMs = sim.state.timeMs;
    env.blackboard = agent.blackboard;
    env.agent = agent;
    env.kit = kit;
    env.hasShownBelief = false;
    env.leash = null;
    // Whatever wakes it during its own turn must count, so the tree's answer can only bring this forward.
    wakeMs[index] = Infinity;
    kit.tree.tick(agent.memory, env);
    wakeMs[index] = Math.min(wakeMs[index], kit.tree.idleUntilMs);
    if (kit.hasGameNodes) this.notePlaystyle();
    const block = blocks[index] as number;
    if (block === NOT_PACKED) return;
    // Quiet turns at sensing change the memory without waking the tree.
    if (!this.mayShowLate) wakeMs[index] = 0;
    else if (env.hasShownBelief) shown.begin(block, env.leash);
  }

  private notePlaystyle(): void {
    const playstyle = sharedPlaystyle(this.sim);
    if (playstyle !== this.playstyle) this.schedule.wakeMs.fill(0);
    this.playstyle = playstyle;
  }
}

const createThinker = (sim: Simulation) => new Thinker(sim);

export const thinkSystem: System = {
  key: 'thinking',
  phase: 'think',
  init: () => null,
  step(_, sim) {
    refitAgents(sim);
    sim.local(createThinker).step();
  },
  on: {
    'player.removed': (_event, _, sim) => wakeAll(sim),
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
