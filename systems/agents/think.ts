import { indexOfSerial } from '../../core/serials.js';
import { distanceSquared } from '../../core/vector.js';
import { playstyleOf } from '../director/outputs.js';
import type { PlayerState } from '../players/state.js';
import type { Simulation, System } from '../simulation.js';
import { allowsFading, NOT_FADING } from './fading.js';
import { createKits, type Kits, kitOf } from './kit.js';
import { ledgerOf } from './ledger.js';
import { packPost, resumeMove } from './movement.js';
import { type AgentEnvironment, environmentOf } from './nodes/environment.js';
import { refitAgents } from './refit.js';
import { createSchedule, type Schedule, ticksPerTurn, wakeAll } from './schedule.js';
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
  private readonly runsGameCode: boolean;
  private readonly allowsFading: boolean;
  private playstyle: string | null | typeof MIXED = null;
  private env: { -readonly [Key in keyof AgentEnvironment]: AgentEnvironment[Key] } | undefined;

  constructor(private readonly sim: Simulation) {
    this.kits = sim.local(createKits);
    this.schedule = sim.local(createSchedule);
    this.allowsFading = allowsFading(sim);
    const { tasks, conditions, services } = sim.extensions;
    this.runsGameCode = (tasks ?? conditions ?? services) !== undefined;
  }

  step(): void {
    const { sim, schedule } = this;
    const due = schedule.due();
    const { agents, serials, wakeMs, fades, fading } = schedule;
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
      if (sleeps && fades[index] === NOT_FADING) continue;
      const mayDoze = farTurns > 1 && (turn + Math.floor((serials[index] as number) / period)) % farTurns !== 0;
      if (mayDoze && this.dozes(agents[index] as AgentState)) continue;
      if (sleeps) fading.think(fades[index] as number);
      else this.think(index);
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
    const { agents, wakeMs, fades, fading } = this.schedule;
    if (fades[index] !== NOT_FADING) this.schedule.wakeAt(index);
    const agent = agents[index] as AgentState;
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
    // Whatever wakes it during its own turn must count, so the tree's answer can only bring this forward.
    wakeMs[index] = Infinity;
    kit.tree.tick(agent.memory, env);
    wakeMs[index] = Math.min(wakeMs[index], kit.tree.idleUntilMs);
    if (this.runsGameCode) this.notePlaystyle();
    if (this.allowsFading && this.playstyle !== MIXED && env.nowMs < wakeMs[index])
      fades[index] = fading.begin(agent, kit.archetype.awareness, env.hasShownBelief);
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
