import type { Vec3 } from '../../core/vector.js';
import type { Belief, Sensation } from '../../streams/perception-memory.js';
import type { Senses } from '../../streams/senses.js';
import { NOT_FADING } from '../agents/fading.js';
import { createSchedule, type Schedule } from '../agents/schedule.js';
import type { AgentState } from '../agents/state.js';
import { type EnemyScale, enemyScale } from '../director/outputs.js';
import type { PlayerState } from '../players/state.js';
import type { Simulation, System } from '../simulation.js';
import { senseCustom } from './custom-senses.js';
import { Exposures } from './exposure.js';
import { ownMemory } from './memory.js';
import { createOutlooks, type Outlook, type Outlooks } from './outlook.js';
import { createPipeline, type Pipeline } from './pipeline.js';
import { beliefAbout, isDead, look, type Target } from './sight.js';

/** A sense range within which no player can be. */
const BLIND = -1;

/** As seen from above. */
const squaredFrom = ({ position }: PlayerState, x: number, z: number): number =>
  (position.x - x) * (position.x - x) + (position.z - z) * (position.z - z);

const placeSeen = (seen: Sensation[], { id }: Target) => seen.find(({ source }) => source === id)?.location;

function isPresent(sim: Simulation, id: string | null): boolean {
  const body = id === null ? null : sim.find(id);
  return body === null || (body !== undefined && !isDead(body));
}

/** Gives each due agent its look round. One with nothing in range and nothing in mind is not even touched. */
class Sensor {
  private readonly schedule: Schedule;
  private readonly outlooks: Outlooks;
  private readonly exposures: Exposures;
  private readonly observe: Pipeline;
  private readonly neighbours: Target[] = [];
  private places = new Float64Array(0);
  private readonly nothing: Sensation[] = [];

  constructor(private readonly sim: Simulation) {
    this.schedule = sim.local(createSchedule);
    this.exposures = new Exposures(sim);
    this.observe = sim.local(createPipeline);
    this.outlooks = sim.local(createOutlooks);
  }

  step(): void {
    const { sim, schedule } = this;
    const due = schedule.due();
    if (due.length === 0) return;
    const { senseRanges, slots, fades, fading } = schedule;
    if (this.outlooks.countTeams()) senseRanges.fill(Infinity);
    const { xs, zs } = schedule.locate();
    const places = this.placePlayers();
    const scale = enemyScale(sim);
    this.exposures.clear();
    for (let i = 0; i < due.length; i++) {
      const index = due[i] as number;
      const range = senseRanges[index] as number;
      if (range === BLIND) continue;
      const x = xs[slots[index] as number] as number;
      const z = zs[slots[index] as number] as number;
      let least = Infinity;
      for (let at = 0; at < places.length; at += 2) {
        const dx = (places[at] as number) - x;
        const dz = (places[at + 1] as number) - z;
        const squared = dx * dx + dz * dz;
        if (squared < least) least = squared;
      }
      const row = fades[index] as number;
      if (least <= range * range) this.sense(index, scale, least);
      else if (row !== NOT_FADING && !fading.sense(row)) this.sense(index, scale, least);
    }
  }

  /** An x and a z for each. */
  private placePlayers(): Float64Array {
    const { players } = this.sim.state;
    if (this.places.length !== 2 * players.length) this.places = new Float64Array(2 * players.length);
    for (let at = 0; at < players.length; at++) {
      const { position } = players[at] as PlayerState;
      this.places[2 * at] = position.x;
      this.places[2 * at + 1] = position.z;
    }
    return this.places;
  }

  /** `least` is the square of the distance to the nearest player, as seen from above. */
  private sense(index: number, scale: EnemyScale, least: number): void {
    const { agents, senseRanges, fades, fading } = this.schedule;
    const agent = agents[index] as AgentState;
    if (agent.mode === 'dead') {
      senseRanges[index] = BLIND;
      return;
    }
    const outlook = this.outlooks.of(agent, scale);
    const memory = agent.perception;
    const mustLook = outlook.watchesAgents || outlook.hasCustomSenses;
    const looks = agent.mode !== 'stunned' && (mustLook || least <= outlook.range * outlook.range);
    const sensations = looks ? this.gather(agent, outlook) : this.nothing;
    const row = fades[index] as number;
    const isQuiet =
      row === NOT_FADING
        ? memory.observedMs < 0 && memory.inbox === null
        : sensations.length === 0 && fading.sense(row);
    if (isQuiet && sensations.length === 0) senseRanges[index] = mustLook ? Infinity : outlook.range;
    else {
      this.schedule.wakeAt(index);
      this.report(agent, outlook.senses, sensations);
    }
  }

  private gather(agent: AgentState, outlook: Outlook): Sensation[] {
    const { senses, range, watchesAgents, hasCustomSenses } = outlook;
    const { sim } = this;
    let sensations = this.nothing;
    const { players } = sim.state;
    const { x, z } = agent.position;
    for (let at = 0; at < players.length; at++) {
      const player = players[at] as PlayerState;
      if (squaredFrom(player, x, z) <= range * range) sensations = this.see(agent, outlook, player, sensations);
    }
    if (watchesAgents) {
      for (const other of sim.space.nearby(agent.position, range, this.neighbours) as Target[]) {
        if (other.kind === 'agent' && other !== agent) sensations = this.see(agent, outlook, other, sensations);
      }
    }
    return hasCustomSenses ? [...sensations, ...senseCustom(sim, agent, senses)] : sensations;
  }

  /** Returns `seen`, with the target added if it is in sight. */
  private see(agent: AgentState, outlook: Outlook, target: Target, seen: Sensation[]): Sensation[] {
    const { sim } = this;
    if (isDead(target) || !outlook.towards(target.team).sees) return seen;
    const belief = beliefAbout(agent, target.id);
    const strength = look(sim, agent, outlook.senses.sight, target, belief, this.exposures);
    if (typeof strength !== 'number') return seen;
    const { visibility, position } = this.exposures.of(target);
    if (belief !== undefined) belief.exposed = visibility === 0;
    const sensation = { sense: 'sight', source: target.id, strength, location: position };
    if (seen === this.nothing) return [sensation];
    seen.push(sensation);
    return seen;
  }

  private report(agent: AgentState, senses: Senses, seen: Sensation[]): void {
    const { sim } = this;
    const memory = ownMemory(agent);
    const { inbox, beliefs } = memory;
    const sensations = inbox === null ? seen : this.withInbox(inbox, seen);
    memory.inbox = null;
    let gone: string[] | undefined;
    let menace = 0;
    let threat: Vec3 | undefined;
    for (let i = 0; i < beliefs.length; i++) {
      const belief = beliefs[i] as Belief;
      if (belief.target === null) continue;
      const target = sim.find(belief.target);
      if (target === undefined || isDead(target)) gone = [...(gone ?? []), belief.target];
      else if (belief.exposed && this.exposures.of(target).visibility > 0) belief.exposed = false;
      if (target?.kind !== 'player' || !belief.visible) continue;
      const power = this.exposures.of(target).power * senses.fear.powerPerSecond;
      if (power <= menace) continue;
      menace = power;
      threat = placeSeen(seen, target) ?? belief.lastKnownLocation;
    }
    const { position } = agent;
    this.observe({ agent, senses, nowMs: sim.state.timeMs, position, sensations, gone, fright: 0, menace, threat });
  }

  private withInbox(inbox: Sensation[], seen: Sensation[]): Sensation[] {
    const isCurrent = ({ source }: Sensation) => isPresent(this.sim, source);
    const current = inbox.every(isCurrent) ? inbox : inbox.filter(isCurrent);
    return seen.length === 0 ? current : [...current, ...seen];
  }
}

const createSensor = (sim: Simulation) => new Sensor(sim);

export const sensingSystem: System = {
  key: 'sensing',
  phase: 'sense',
  init: () => null,
  step: (_, sim) => sim.local(createSensor).step(),
};
