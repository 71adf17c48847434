import { scratchPose } from '../../hosts/poses.js';
import type { Sensation } from '../../streams/perception-memory.js';
import { createSchedule, type Schedule } from '../agents/schedule.js';
import type { AgentState } from '../agents/state.js';
import { type EnemyScale, enemyScale } from '../director/outputs.js';
import type { PlayerState } from '../players/state.js';
import type { Simulation, System } from '../simulation.js';
import { Exposures } from './exposure.js';
import { FullTurns } from './full-turn.js';
import { Looks } from './looks.js';
import { createOutlooks, type Outlook, type Outlooks } from './outlook.js';
import { NOT_PACKED } from './packed-layout.js';
import { QuietTurns } from './quiet-turn.js';

/** Gives each due agent its look round. Unless that finds something new, the agent itself is not even touched. */
class Sensor {
  private readonly schedule: Schedule;
  private readonly outlooks: Outlooks;
  private readonly exposures: Exposures;
  private readonly looks: Looks;
  private readonly quiet: QuietTurns;
  private readonly full: FullTurns;
  private readonly pose = scratchPose();
  private scale: EnemyScale;
  private places = new Float64Array(0);

  constructor(private readonly sim: Simulation) {
    this.schedule = sim.local(createSchedule);
    this.outlooks = sim.local(createOutlooks);
    this.exposures = new Exposures(sim);
    this.looks = new Looks(sim, this.schedule, this.exposures);
    this.quiet = new QuietTurns(sim, this.schedule.memories, this.exposures);
    this.full = new FullTurns(sim, this.exposures);
    this.scale = enemyScale(sim);
  }

  step(): void {
    const { sim, schedule } = this;
    const due = schedule.due();
    if (due.length === 0) return;
    const { outlooks, slots, blocks } = schedule;
    const scale = enemyScale(sim);
    if (this.outlooks.countTeams() || scale !== this.scale) outlooks.fill(undefined);
    this.scale = scale;
    const layout = schedule.locate();
    const { xs, zs } = layout;
    const places = this.placePlayers();
    this.exposures.clear();
    for (let i = 0; i < due.length; i++) {
      const index = due[i] as number;
      const outlook = outlooks[index];
      if (outlook === undefined) {
        this.senseWoken(index);
        continue;
      }
      const x = xs[slots[index] as number] as number;
      const z = zs[slots[index] as number] as number;
      const limit = outlook.range * outlook.range;
      let isNear = false;
      for (let at = 0; at < places.length; at += 2) {
        const dx = (places[at] as number) - x;
        const dz = (places[at + 1] as number) - z;
        if (dx * dx + dz * dz <= limit) isNear = true;
      }
      if (isNear) {
        layout.readPose(slots[index] as number, this.pose);
        this.conclude(index, outlook, this.looks.atPlayers(index, this.pose, outlook, true));
      } else if (blocks[index] !== NOT_PACKED) this.conclude(index, outlook, this.looks.nothing);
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

  /** For an agent whose memory is packed, or holds nothing. `pose` is its own if it has seen anything. */
  private conclude(index: number, outlook: Outlook, seen: Sensation[]): void {
    const block = this.schedule.blocks[index] as number;
    if (block === NOT_PACKED ? seen.length > 0 : !this.quiet.take(block, outlook.senses, this.pose.position, seen))
      this.takeFullTurn(index, outlook, seen);
  }

  /** For an agent that has changed since its last turn, or is not of the kind that can be passed over. */
  private senseWoken(index: number): void {
    const { looks } = this;
    const agent = this.schedule.agents[index] as AgentState;
    if (agent.mode === 'dead') return;
    const outlook = this.outlooks.of(agent, this.scale);
    const seen = agent.mode === 'stunned' ? looks.nothing : looks.allRound(index, outlook);
    const { perception } = agent;
    const isQuiet =
      typeof perception === 'number'
        ? this.quiet.take(perception, outlook.senses, agent.position, seen)
        : seen.length === 0 && perception.observedMs < 0 && perception.inbox === null;
    if (isQuiet) this.settle(index);
    else this.takeFullTurn(index, outlook, seen);
  }

  private takeFullTurn(index: number, { senses }: Outlook, seen: Sensation[]): void {
    this.full.take(this.schedule.agents[index] as AgentState, senses, seen);
    this.schedule.pack(index);
    this.settle(index);
  }

  /** Notes its outlook, if nothing but the sight of a player can give it more than a quiet turn. */
  private settle(index: number): void {
    const agent = this.schedule.agents[index] as AgentState;
    const { perception, mode } = agent;
    const isAtEase = typeof perception === 'number' || (perception.observedMs < 0 && perception.inbox === null);
    if (!isAtEase || mode === 'dead' || mode === 'stunned') return;
    const outlook = this.outlooks.of(agent, this.scale);
    if (!outlook.watchesAgents && !outlook.hasCustomSenses) this.schedule.outlooks[index] = outlook;
  }
}

const createSensor = (sim: Simulation) => new Sensor(sim);

export const sensingSystem: System = {
  key: 'sensing',
  phase: 'sense',
  init: () => null,
  step: (_, sim) => sim.local(createSensor).step(),
};
