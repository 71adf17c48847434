import { distanceSquared, type Vec3 } from '../../core/vector.js';
import type { Sensation } from '../../streams/perception-memory.js';
import type { Senses } from '../../streams/senses.js';
import { sensesOf } from '../agents/perceive.js';
import { dueAgents } from '../agents/schedule.js';
import type { AgentState } from '../agents/state.js';
import type { Simulation, System } from '../simulation.js';
import { senseCustom } from './custom-senses.js';
import { observe } from './pipeline.js';
import { playerPower } from './presence.js';
import { beliefAbout, farthestSight, isDead, look, type Target, visibilityOf } from './sight.js';
import { detects } from './teams.js';

/** What a tick's sensing reuses, so that an agent with nothing to sense allocates nothing. */
interface Scratch {
  readonly sensations: Sensation[];
  readonly neighbours: Target[];
  /** Every team that an agent has been on. Too many only costs time. */
  readonly agentTeams: Set<string>;
  countedSerial: number;
  /** Neighbours in the list mostly share these two, and so the answers below. */
  senses: Senses | undefined;
  team: string;
  watchesAgents: boolean;
  hasCustomSenses: boolean;
}

const createScratch = (): Scratch => ({
  sensations: [],
  neighbours: [],
  agentTeams: new Set(),
  countedSerial: -1,
  senses: undefined,
  team: '',
  watchesAgents: false,
  hasCustomSenses: false,
});

function prepare(sim: Simulation, scratch: Scratch, senses: Senses, team: string): void {
  scratch.senses = senses;
  scratch.team = team;
  scratch.watchesAgents = false;
  for (const other of scratch.agentTeams) scratch.watchesAgents ||= detects(sim, senses.sight, team, other);
  scratch.hasCustomSenses = false;
  for (const _ in senses.customSenses) scratch.hasCustomSenses = true;
}

function see(sim: Simulation, agent: AgentState, { sight }: Senses, target: Target, into: Sensation[]): void {
  if (isDead(target) || !detects(sim, sight, agent.team, target.team)) return;
  const belief = beliefAbout(agent, target.id);
  const strength = look(sim, agent, sight, target, belief);
  if (typeof strength !== 'number') return;
  if (belief !== undefined) belief.exposed = visibilityOf(sim, target) === 0;
  into.push({ sense: 'sight', source: target.id, strength, location: target.position });
}

function gather(sim: Simulation, agent: AgentState, senses: Senses, scratch: Scratch): void {
  if (scratch.senses !== senses || scratch.team !== agent.team) prepare(sim, scratch, senses, agent.team);
  const range = farthestSight(senses.sight);
  for (const player of sim.state.players) {
    if (distanceSquared(agent.position, player.position) <= range * range)
      see(sim, agent, senses, player, scratch.sensations);
  }
  if (scratch.watchesAgents) {
    for (const other of sim.space.nearby(agent.position, range, scratch.neighbours) as Target[]) {
      if (other.kind === 'agent' && other !== agent) see(sim, agent, senses, other, scratch.sensations);
    }
  }
  if (scratch.hasCustomSenses) senseCustom(sim, agent, senses, scratch.sensations);
}

function report(sim: Simulation, agent: AgentState, senses: Senses, sensations: Sensation[]): void {
  const memory = agent.perception;
  if (memory.inbox !== null)
    sensations.unshift(...memory.inbox.filter(({ source }) => source === null || isPresent(sim, source)));
  memory.inbox = null;
  let gone: string[] | undefined;
  let menace = 0;
  let threat: Vec3 | undefined;
  for (const belief of memory.beliefs) {
    if (belief.target === null) continue;
    const target = sim.find(belief.target);
    if (target === undefined || isDead(target)) gone = [...(gone ?? []), belief.target];
    else if (belief.exposed && visibilityOf(sim, target) > 0) belief.exposed = false;
    if (target?.kind !== 'player' || !belief.visible) continue;
    const power = playerPower(sim, target) * senses.fear.powerPerSecond;
    if (power <= menace) continue;
    menace = power;
    threat = belief.lastKnownLocation;
  }
  observe(sim, { agent, senses, nowMs: sim.state.timeMs, position: agent.position, sensations, gone, menace, threat });
}

function isPresent(sim: Simulation, id: string): boolean {
  const body = sim.find(id);
  return body !== undefined && !isDead(body);
}

export const sensingSystem: System = {
  key: 'sensing',
  phase: 'sense',
  init: () => null,
  step(_, sim) {
    const scratch = sim.local(createScratch);
    const { agents, nextSerial } = sim.state;
    if (scratch.countedSerial !== nextSerial) {
      for (let at = agents.length - 1; at >= 0 && (agents[at] as AgentState).serial >= scratch.countedSerial; at--) {
        scratch.agentTeams.add((agents[at] as AgentState).team);
      }
      scratch.countedSerial = nextSerial;
      scratch.senses = undefined;
    }
    for (const agent of dueAgents(sim)) {
      if (agent.mode === 'dead') continue;
      const senses = sensesOf(sim, agent);
      if (agent.mode !== 'stunned') gather(sim, agent, senses, scratch);
      const { observedMs, inbox } = agent.perception;
      if (scratch.sensations.length === 0 && observedMs < 0 && inbox === null) continue;
      try {
        report(sim, agent, senses, scratch.sensations);
      } finally {
        scratch.sensations.length = 0;
      }
    }
  },
};
