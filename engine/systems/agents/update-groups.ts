// Agents take turns: each senses and thinks once in `thinkMs`, staggered by serial so that every tick costs the same.

import { SLEEP } from '../../space/bodies/sleep.js';
import type { Crowd } from '../../space/space.js';
import type { Simulation } from './scope.js';
import type { AgentState } from './state.js';

export function ticksPerTurn({ content }: Simulation): number {
  return Math.max(1, Math.round(content.agents.thinkMs / content.tickMs));
}

/** When the agent's latest turn was, counting one in this tick. */
export function lastTurnMs(sim: Simulation, { serial }: AgentState): number {
  const period = ticksPerTurn(sim);
  const ticksAgo = (sim.state.tick + period - (serial % period)) % period;
  return sim.state.timeMs - ticksAgo * sim.content.tickMs;
}

/** When each agent of a group must next see to one part of its turn. All start awake. */
export interface Alarms {
  readonly duty: string;
  readonly untilMs: Float64Array;
  /** Metres within which whatever the duty watches for ends the sleep early. */
  readonly ranges: Float64Array;
}

/** The agents whose turns fall in the same tick. What decides who sleeps is kept here, so that a sleeper is never read. */
export class UpdateGroup {
  readonly alarms: Alarms[] = [];
  /** For each agent, the index of the player who was nearest on its last turn. */
  readonly nearestPlayers: Int32Array;

  constructor(
    /** In order of serial. */
    readonly agents: readonly AgentState[],
    readonly crowd: Crowd,
  ) {
    this.nearestPlayers = new Int32Array(agents.length).fill(-1);
  }

  alarmsOf(duty: string): Alarms {
    for (const alarms of this.alarms) if (alarms.duty === duty) return alarms;
    const { length } = this.agents;
    const alarms = { duty, untilMs: new Float64Array(length), ranges: new Float64Array(length) };
    this.alarms.push(alarms);
    return alarms;
  }
}

/** An agent's place in its group. */
export class Seat {
  constructor(
    readonly group: UpdateGroup,
    readonly index: number,
  ) {}

  wake(): void {
    for (const { untilMs } of this.group.alarms) untilMs[this.index] = 0;
  }

  /** An agent sleeps on when others join or leave. */
  inherit({ group, index }: Seat): void {
    for (const { duty, untilMs, ranges } of group.alarms) {
      const alarms = this.group.alarmsOf(duty);
      alarms.untilMs[this.index] = untilMs[index] as number;
      alarms.ranges[this.index] = ranges[index] as number;
    }
    this.group.nearestPlayers[this.index] = group.nearestPlayers[index] as number;
  }
}

export const seatOf = (agent: AgentState) => agent[SLEEP] as Seat | undefined;

/** The groups by the tick of their turn, and what the counts were when the agents were sorted. */
const createSorting = () => ({ groups: new Map<number, UpdateGroup>(), count: -1, nextSerial: -1 });

function sortAgents(sim: Simulation, earlier: ReadonlyMap<number, UpdateGroup>): Map<number, UpdateGroup> {
  const period = ticksPerTurn(sim);
  const lists = new Map<number, AgentState[]>();
  for (const agent of sim.state.agents) {
    const list = lists.get(agent.serial % period);
    if (list === undefined) lists.set(agent.serial % period, [agent]);
    else list.push(agent);
  }
  const groups = new Map<number, UpdateGroup>();
  for (const [turn, agents] of lists) {
    const old = earlier.get(turn);
    const isSame = old?.agents.length === agents.length && old.agents.at(-1) === agents.at(-1);
    const group = isSame ? old : new UpdateGroup(agents, sim.space.crowdOf(agents));
    groups.set(turn, group);
    for (const [index, agent] of isSame ? [] : agents.entries()) {
      const [seat, before] = [new Seat(group, index), seatOf(agent)];
      if (before !== undefined && before.group === old) seat.inherit(before);
      agent[SLEEP] = seat;
    }
  }
  return groups;
}

/** The group whose turn it is in this tick, if it has anyone in it. It does not change while it is being read. */
export function dueGroup(sim: Simulation): UpdateGroup | undefined {
  const { agents, nextSerial, tick } = sim.state;
  const sorting = sim.local(createSorting);
  if (sorting.count !== agents.length || sorting.nextSerial !== nextSerial)
    Object.assign(sorting, { groups: sortAgents(sim, sorting.groups), count: agents.length, nextSerial });
  return sorting.groups.get(tick % ticksPerTurn(sim));
}

export function wakeAllAgents(sim: Simulation): void {
  for (const { alarms } of sim.local(createSorting).groups.values()) for (const { untilMs } of alarms) untilMs.fill(0);
}

/** A calm agent thinks only once in `farThinkMs` while the nearest player is far away. `gap` is that distance, squared. */
export function isDozing(sim: Simulation, agent: AgentState, gap: number): boolean {
  const { farRange, farThinkMs } = sim.content.agents;
  if (gap <= farRange * farRange || gap === Infinity || agent.group !== 'calm') return false;
  return !isTurnIn(sim, farThinkMs, Math.floor(agent.serial / ticksPerTurn(sim)));
}

/** Whether this is the one turn in every `everyMs` for those who share `offset`. */
export function isTurnIn(sim: Simulation, everyMs: number, offset = sim.state.tick % ticksPerTurn(sim)): boolean {
  const period = ticksPerTurn(sim);
  const turns = Math.max(1, Math.round(everyMs / (period * sim.content.tickMs)));
  return (Math.floor(sim.state.tick / period) + offset) % turns === 0;
}
