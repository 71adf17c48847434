// The states found, as columns of numbers and shared objects. Nodes are numbered in breadth-first order.

import type { Schedule, ScheduleStep, Stimulus } from '../model/schedule.js';
import type { Clocks } from '../time/clocks.js';
import { includes } from '../time/zone.js';
import { intern } from '../values/value-key.js';

/** What causes an edge, and what it does to the pending timers and actors. */
export interface EdgeLabel {
  readonly stimulus: Stimulus;
  readonly scheduleStep: ScheduleStep;
  /** Whether it rests on something unknown. */
  readonly guessed: boolean;
}

/** A step of a path, with the place that it leads to. */
export interface Hop extends EdgeLabel {
  readonly place: number;
}

export interface Edge extends EdgeLabel {
  readonly to: number;
}

export class Graph {
  /** Nodes from which some step is missing: they failed, or led past a limit. */
  readonly open = new Set<number>();
  /** Whether some edge leads to a larger zone than the step reaches. Cycles may then be false. */
  merged = false;
  /** Whether some step rests on something unknown or unmodelled, so that a path may be false. */
  doubted = false;
  private readonly places: number[] = [];
  private readonly clocks: Clocks[] = [];
  private readonly parents: number[] = [];
  private readonly arrivals: EdgeLabel[] = [];
  /** Where each expanded node's edges start. */
  private readonly starts: number[] = [];
  private readonly targets: number[] = [];
  private readonly labels: EdgeLabel[] = [];
  private readonly knownLabels = new Map<ScheduleStep, Map<Stimulus, EdgeLabel[]>>();
  /** The first node at each place. Most places have no other, and an array is quicker to look in than a map. */
  private readonly firsts: number[] = [];
  private readonly later = new Map<Clocks, Map<number, number>>();
  private readonly widest = new Map<Schedule, Map<number, number[]>>();

  /** With `merge`, a state whose zone lies within a known state's is that state. */
  constructor(private readonly merge: boolean) {}

  get size(): number {
    return this.places.length;
  }

  placeOf(node: number): number {
    return this.places[node] as number;
  }

  clocksOf(node: number): Clocks {
    return this.clocks[node] as Clocks;
  }

  label(stimulus: Stimulus, scheduleStep: ScheduleStep, guessed: boolean): EdgeLabel {
    const both = this.knownLabels.get(scheduleStep)?.get(stimulus) ?? this.newLabels(stimulus, scheduleStep);
    return both[guessed ? 1 : 0] as EdgeLabel;
  }

  private newLabels(stimulus: Stimulus, scheduleStep: ScheduleStep): EdgeLabel[] {
    const both = [false, true].map((guessed) => ({ stimulus, scheduleStep, guessed }));
    intern(this.knownLabels, scheduleStep, () => new Map()).set(stimulus, both);
    return both;
  }

  find(place: number, clocks: Clocks): number | undefined {
    const first = this.firsts[place] ?? -1;
    if (first < 0) return undefined;
    const same = this.clocks[first] === clocks ? first : this.later.get(clocks)?.get(place);
    if (same !== undefined || !this.merge) return same;
    const rivals = this.widest.get(clocks.schedule)?.get(place);
    const wider = rivals?.find((node) => includes(this.clocksOf(node).zone, clocks.zone));
    this.merged ||= wider !== undefined;
    return wider;
  }

  /** A start has the parent -1. There are several if the first step can go several ways. */
  addNode(place: number, clocks: Clocks, parent: number, arrival: EdgeLabel): number {
    const node = this.places.push(place) - 1;
    this.clocks.push(clocks);
    this.parents.push(parent);
    this.arrivals.push(arrival);
    while (this.firsts.length <= place) this.firsts.push(-1);
    if (this.firsts[place] === -1) this.firsts[place] = node;
    else intern(this.later, clocks, () => new Map()).set(place, node);
    if (this.merge && clocks.zone.size > 1) {
      const byPlace = intern(this.widest, clocks.schedule, () => new Map<number, number[]>());
      const others = byPlace.get(place)?.filter((other) => !includes(clocks.zone, this.clocksOf(other).zone)) ?? [];
      byPlace.set(place, [...others, node]);
    }
    return node;
  }

  /** The edges added next leave the next node in order. */
  beginEdges(): void {
    this.starts.push(this.targets.length);
  }

  addEdge(to: number, label: EdgeLabel): void {
    this.targets.push(to);
    this.labels.push(label);
  }

  edgesOf(node: number): Edge[] {
    const edges: Edge[] = [];
    const end = this.starts[node + 1] ?? this.targets.length;
    for (let at = this.starts[node] ?? end; at < end; at++) {
      const { stimulus, scheduleStep, guessed } = this.labels[at] as EdgeLabel;
      edges.push({ stimulus, scheduleStep, guessed, to: this.targets[at] as number });
    }
    return edges;
  }

  /** Gives a way to visit the edges into a node that are not guessed, which it keeps as linked lists. */
  reversed(): (node: number, visit: (source: number, scheduleStep: ScheduleStep) => void) => void {
    const newest = new Int32Array(this.size).fill(-1);
    const older = new Int32Array(this.targets.length);
    const sources = new Int32Array(this.targets.length);
    for (let node = 0; node < this.starts.length; node++) {
      const end = this.starts[node + 1] ?? this.targets.length;
      for (let at = this.starts[node] as number; at < end; at++) {
        const to = this.targets[at] as number;
        sources[at] = node;
        older[at] = newest[to] as number;
        newest[to] = at;
      }
    }
    return (node, visit) => {
      for (let at = newest[node] as number; at >= 0; at = older[at] as number) {
        const { scheduleStep, guessed } = this.labels[at] as EdgeLabel;
        if (!guessed) visit(sources[at] as number, scheduleStep);
      }
    };
  }

  /** The fewest steps from the start. */
  depths(): number[] {
    const depths: number[] = [];
    for (const parent of this.parents) depths.push((depths[parent] ?? -1) + 1);
    return depths;
  }

  pathTo(node: number): Hop[] {
    const path: Hop[] = [];
    for (let at = node; at >= 0; at = this.parents[at] as number) {
      path.push({ ...(this.arrivals[at] as EdgeLabel), place: this.placeOf(at) });
    }
    return path.reverse();
  }
}
