// Whose turn it is, and who can sleep through it. None of this is saved: a loaded world starts with everyone awake, so
// the tests that save at every tick prove that a skipped turn would have done nothing.
import { indexOfSerial } from '../../core/serials.js';
import type { Layout } from '../../hosts/space.js';
import type { Outlook } from '../perception/outlook.js';
import { NOT_PACKED } from '../perception/packed-layout.js';
import { createPackedMemories, type PackedMemories } from '../perception/packed-memories.js';
import type { Simulation } from '../simulation.js';
import { ShownBeliefs } from './shown-beliefs.js';
import type { AgentState } from './state.js';

const NOBODY: readonly number[] = Object.freeze([]);

export function ticksPerTurn({ content }: Simulation): number {
  return Math.max(1, Math.round(content.agents.thinkMs / content.tickMs));
}

/** The agents as of the latest `due`, with what a system must know to pass one by without touching it. */
export class Schedule {
  readonly agents: AgentState[] = [];
  readonly serials: number[] = [];
  /** Its tree has nothing to do before this time. */
  readonly wakeMs: number[] = [];
  /** Set while it has nothing new to sense unless a player is in range. */
  readonly outlooks: (Outlook | undefined)[] = [];
  /** Where its memory is in `memories`. */
  readonly blocks: number[] = [];
  readonly memories: PackedMemories;
  readonly shown: ShownBeliefs;
  /** Where it is in the space's layout. */
  readonly slots: number[] = [];
  /** Indexes, staggered by serial so that every tick costs the same. */
  private turns: number[][] = [];
  private nextSerial = -1;
  private layout = -1;

  constructor(private readonly sim: Simulation) {
    const { tasks, conditions, services } = sim.extensions;
    this.memories = sim.local(createPackedMemories);
    this.shown = new ShownBeliefs(this.memories, (tasks ?? conditions ?? services) === undefined);
    sim.space.watchMoves((body) => this.wakeTree(body.serial));
  }

  /** The indexes of the agents whose turn it is to sense and think. */
  due(): readonly number[] {
    const { agents, nextSerial, tick } = this.sim.state;
    // Any spawn or removal changes one of the two.
    if (this.nextSerial !== nextSerial || this.agents.length !== agents.length) this.catchUp();
    return this.turns[tick % ticksPerTurn(this.sim)] ?? NOBODY;
  }

  /** The space's layout, with `slots` made good for it. */
  locate(): Layout {
    const layout = this.sim.space.layout();
    const { slots, serials } = this;
    if (this.layout !== layout.layout) slots.length = 0;
    this.layout = layout.layout;
    while (slots.length < serials.length) slots.push(layout.slotOf(serials[slots.length] as number));
    return layout;
  }

  wakeTree(serial: number): void {
    const index = indexOfSerial(this.serials, serial);
    if (index >= 0) this.wakeMs[index] = 0;
  }

  wake(serial: number): void {
    const index = indexOfSerial(this.serials, serial);
    if (index >= 0) this.wakeAt(index);
  }

  wakeAt(index: number): void {
    const block = this.blocks[index] as number;
    if (block !== NOT_PACKED) this.shown.end(block, this.agents[index] as AgentState);
    this.wakeMs[index] = 0;
    this.outlooks[index] = undefined;
  }

  /** Packs its memory, if that can be done. */
  pack(index: number): void {
    const agent = this.agents[index] as AgentState;
    const block = typeof agent.perception === 'number' ? NOT_PACKED : this.memories.pack(agent.perception);
    if (block === NOT_PACKED) return;
    agent.perception = block;
    this.blocks[index] = block;
    this.wakeMs[index] = 0;
  }

  /** Wakes it, with its memory as plain objects. */
  unpack({ serial }: AgentState): void {
    const index = indexOfSerial(this.serials, serial);
    if (index >= 0) this.unpackAt(index);
  }

  unpackAt(index: number): void {
    this.wakeAt(index);
    const block = this.blocks[index] as number;
    if (block === NOT_PACKED) return;
    (this.agents[index] as AgentState).perception = this.memories.unpack(block);
    this.memories.release(block);
    this.blocks[index] = NOT_PACKED;
  }

  private catchUp(): void {
    const { agents, serials, wakeMs, outlooks, blocks } = this;
    const present = this.sim.state.agents;
    let kept = 0;
    for (let index = 0; index < agents.length; index++) {
      if (agents[index] !== present[kept]) continue;
      agents[kept] = agents[index] as AgentState;
      serials[kept] = serials[index] as number;
      wakeMs[kept] = wakeMs[index] as number;
      blocks[kept] = blocks[index] as number;
      outlooks[kept++] = outlooks[index];
    }
    const from = kept < agents.length ? 0 : kept;
    if (from === 0) {
      this.turns = [];
      this.slots.length = 0;
    }
    for (const list of [agents, serials, wakeMs, outlooks, blocks]) list.length = kept;
    for (const agent of present.slice(kept)) {
      agents.push(agent);
      serials.push(agent.serial);
      wakeMs.push(0);
      blocks.push(NOT_PACKED);
      outlooks.push(undefined);
    }
    const period = ticksPerTurn(this.sim);
    for (let index = from; index < serials.length; index++) {
      const turn = (serials[index] as number) % period;
      this.turns[turn] ??= [];
      this.turns[turn].push(index);
    }
    this.nextSerial = this.sim.state.nextSerial;
  }
}

export const createSchedule = (sim: Simulation): Schedule => new Schedule(sim);

/** Call it before changing anything that an agent's senses or steady nodes read: its charts, beliefs, keys or variant. */
export function wake(sim: Simulation, { serial }: AgentState): void {
  sim.local(createSchedule).wake(serial);
}

export function wakeAll(sim: Simulation): void {
  const schedule = sim.local(createSchedule);
  for (const index of schedule.agents.keys()) schedule.unpackAt(index);
  schedule.memories.targets.length = 0;
}

/** Call it before reading an agent's blackboard from outside its turn. */
export function settled(sim: Simulation, agent: AgentState): AgentState {
  if (typeof agent.perception === 'number') sim.local(createSchedule).shown.flush(agent.perception, agent);
  return agent;
}

/** Makes the state plain JSON, and up to date. */
export function settleAll(sim: Simulation): void {
  const schedule = sim.local(createSchedule);
  for (const [index, block] of schedule.blocks.entries()) if (block !== NOT_PACKED) schedule.unpackAt(index);
}
