// Runs every chart instance of a world, and delivers their deadlines through one timer stream.

import type { AnyEventObject, AnyTransitionDefinition, StateValue } from 'xstate';
import { type ChartState, leavesOf, nextDueMs } from '../core/chart-state.js';
import type { ChartStep } from '../core/chart-step.js';
import { GloamError } from '../core/errors.js';
import { cloneJson } from '../core/json.js';
import { Inlet } from '../streams/inlet.js';
import { createTimerMemory, pushTimer, timerEvents } from '../streams/timers.js';
import type { ChartKind, ChartOwner, Charts, Simulation } from '../systems/simulation.js';

/** A chart took a transition. */
export interface ChartStepEvent {
  readonly chart: string;
  readonly owner: string;
  readonly timeMs: number;
  /** Null for a timer. */
  readonly event: AnyEventObject | null;
  readonly value: StateValue;
  /** The names of the innermost active states. */
  readonly leaves: readonly string[];
  readonly context: unknown;
  readonly transitions: readonly AnyTransitionDefinition[];
}

interface Instance {
  readonly kind: ChartKind;
  readonly owner: ChartOwner;
  readonly state: ChartState;
}

const SERIALS_PER_KIND = 0x100000000;
const FEWEST_SWEPT = 4096;
const MOST_TIMERS_AT_AN_INSTANT = 1000;

export class ChartHost implements Charts {
  /** Set while anyone is watching, so that an unwatched step builds nothing. */
  watcher: ((step: ChartStepEvent) => void) | undefined;
  // The saved deadlines are the truth. This heap only says when to look, and an entry that has gone stale is skipped.
  private readonly wakeUps = createTimerMemory<Instance>();
  private sweepAt = FEWEST_SWEPT;
  private readonly time = new Inlet<number>();
  private readonly lastFired = { state: undefined as ChartState | undefined, dueMs: 0, count: 0 };

  constructor(
    private readonly sim: Simulation,
    readonly kinds: readonly ChartKind[],
    /** Runs one timer's work, and reports a failure without throwing: an error would end the stream. */
    guard: (source: string, fire: () => void) => void,
  ) {
    this.time.values$.pipe(timerEvents(this.wakeUps)).subscribe((instance) => {
      if (nextDueMs(instance.state) !== this.wakeUps.nowMs) return;
      guard(`charts.${instance.kind.name}`, () => this.fire(instance));
    });
  }

  start: Charts['start'] = (kind, owner, input) => {
    const { state } = kind.runner(this.sim, owner).start(this.sim.state.timeMs, input);
    this.wake(kind, owner, state);
    return state;
  };

  send: Charts['send'] = (kind, owner, event) => {
    const state = kind.state(this.sim, owner);
    const dueMs = nextDueMs(state);
    const step = kind.runner(this.sim, owner).send(state, event, this.sim.state.timeMs);
    if (nextDueMs(state) !== dueMs) this.wake(kind, owner, state);
    this.stepped(kind, owner, state, step, event);
    return step;
  };

  stop: Charts['stop'] = (kind, owner) => {
    kind.state(this.sim, owner).timers = [];
  };

  /** Throws if any instance names a state that its machine lacks. */
  verify(): void {
    this.each((kind, owner, state) => kind.runner(this.sim, owner).verify(state));
  }

  /** After a load or a rewind, and to be rid of stale entries. */
  wakeAll(): void {
    Object.assign(this.wakeUps, createTimerMemory());
    this.each((kind, owner, state) => this.wake(kind, owner, state));
    this.sweepAt = FEWEST_SWEPT + this.wakeUps.pending.length * 8;
  }

  /** Moves the clock to `endMs` by way of each deadline, so that a timer reads its own time. */
  advanceTo(endMs: number): void {
    // A far deadline that is set and dropped again and again would otherwise stay until it came round.
    if (this.wakeUps.pending.length > this.sweepAt) this.wakeAll();
    this.time.next(endMs);
    this.sim.state.timeMs = endMs;
  }

  private fire({ kind, owner, state }: Instance): void {
    const { lastFired } = this;
    const dueMs = this.wakeUps.nowMs;
    lastFired.count = lastFired.state === state && lastFired.dueMs === dueMs ? lastFired.count + 1 : 1;
    lastFired.state = state;
    lastFired.dueMs = dueMs;
    if (lastFired.count > MOST_TIMERS_AT_AN_INSTANT) {
      state.timers = [];
      throw new GloamError(
        'invalid-chart',
        `The "${kind.name}" chart loops through delays of 0 ms, so its timers were stopped.`,
      );
    }
    this.sim.state.timeMs = dueMs;
    let step: ChartStep | undefined;
    try {
      step = kind.runner(this.sim, owner).fire(state);
    } finally {
      this.wake(kind, owner, state);
    }
    if (step !== undefined) this.stepped(kind, owner, state, step);
  }

  private each(visit: (kind: ChartKind, owner: ChartOwner, state: ChartState) => void): void {
    for (const kind of this.kinds)
      for (const owner of kind.owners(this.sim)) visit(kind, owner, kind.state(this.sim, owner));
  }

  private wake(kind: ChartKind, owner: ChartOwner, state: ChartState): void {
    const dueMs = nextDueMs(state);
    if (dueMs === undefined) return;
    const order = this.kinds.indexOf(kind) * SERIALS_PER_KIND + owner.serial;
    pushTimer(this.wakeUps, { dueMs, order, event: { kind, owner, state } });
  }

  private stepped(
    kind: ChartKind,
    owner: ChartOwner,
    state: ChartState,
    step: ChartStep,
    event?: AnyEventObject,
  ): void {
    if (step.transitions.length === 0) return;
    if (this.watcher !== undefined) {
      const shown = [{ name: kind.name, state, transitions: step.transitions }];
      for (const part of kind.parts ?? []) shown.push({ name: part.name, state: part.state(state), transitions: [] });
      for (const { name, state, transitions } of shown) {
        const data = cloneJson({ event: event ?? null, value: state.value, context: state.context });
        const { timeMs } = this.sim.state;
        this.watcher({ chart: name, owner: owner.id, timeMs, ...data, leaves: leavesOf(state.value), transitions });
      }
    }
    kind.stepped(this.sim, owner, step, event);
  }
}
