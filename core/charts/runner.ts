import type {
  AnyEventObject,
  AnyStateMachine,
  ContextFrom,
  EmittedFrom,
  EventFromLogic,
  InputFrom,
  SnapshotFrom,
} from 'xstate';
import { createGapFinder, type Gap } from './gaps.js';
import type { ChartState, ChartTimer } from './state.js';
import { type ChartStep, createStepper } from './step.js';
import { cacheSteps } from './step-cache.js';
import { cancelTimers, NO_TIMERS, startTimer, withoutFirst } from './timers.js';

/** Runs any number of instances of one machine as plain data, with `after` as saved deadlines. */
export interface ChartRunner<Machine extends AnyStateMachine = AnyStateMachine> {
  readonly machine: Machine;
  start(
    nowMs: number,
    input?: InputFrom<Machine>,
  ): { state: ChartState<ContextFrom<Machine>>; step: ChartStep<EmittedFrom<Machine>> };
  /** Changes `state`, unless the chart throws. */
  send(state: ChartState, event: EventFromLogic<Machine>, nowMs: number): ChartStep<EmittedFrom<Machine>>;
  /** Fires the earliest timer, at its own deadline. */
  fire(state: ChartState): ChartStep<EmittedFrom<Machine>> | undefined;
  snapshot(state: ChartState): SnapshotFrom<Machine>;
  /** Throws if a saved instance names a state or delay that the machine lacks. */
  verify(state: ChartState): void;
  /** The timeouts of its active states that are not running, and the keys that its context lacks. A save notes them. */
  gaps(state: ChartState): Gap[];
  /** Gives an instance of an older machine the timeouts, keys and inner states that are new. `known` were its `gaps`. */
  refit(
    state: ChartState,
    nowMs: number,
    known: readonly Gap[] | undefined,
  ): ChartStep<EmittedFrom<Machine>> | undefined;
}

/**
 * The quick runner, for Gloam's own charts. It makes no actor, so a chart has no children, no output, and no `always`
 * transitions whose order across regions matters. A game's charts run on `createActorRunner`.
 * `remember` caches each step: only for a chart with a small context that reads nothing outside itself.
 */
export function createChartRunner<Machine extends AnyStateMachine>(
  machine: Machine,
  { remember = false } = {},
): ChartRunner<Machine> {
  const stepper = remember ? cacheSteps(createStepper(machine)) : createStepper(machine);
  const gaps = createGapFinder(machine, stepper);
  const idOf = (timer: ChartTimer): string | null => ('id' in timer ? timer.id : stepper.eventOf(timer).type);

  function retime(timers: readonly ChartTimer[], step: ChartStep, nowMs: number): readonly ChartTimer[] {
    let next = timers;
    for (const change of step.timerChanges) {
      if ('cancel' in change) next = cancelTimers(next, (timer) => idOf(timer) === change.cancel);
      else next = startTimer(next, { dueMs: nowMs + change.delayMs, ...change.start });
    }
    return step.done || next.length === 0 ? NO_TIMERS : next;
  }

  // A crowd often takes the same step from the same place at the same time, and can then share its timers.
  let last = { step: undefined as ChartStep | undefined, before: NO_TIMERS, nowMs: 0, after: NO_TIMERS };

  function apply(state: ChartState, step: ChartStep, nowMs: number): ChartStep<EmittedFrom<Machine>> {
    if (step.timerChanges.length > 0 || step.done) {
      if (last.step !== step || last.before !== state.timers || last.nowMs !== nowMs)
        last = { step, before: state.timers, nowMs, after: retime(state.timers, step, nowMs) };
      state.timers = last.after;
    }
    state.value = step.value;
    state.context = step.context;
    state.history = step.history;
    return step as ChartStep<EmittedFrom<Machine>>;
  }

  return {
    machine,
    start(nowMs, input) {
      const step = stepper.initial(input);
      const context = step.context as ContextFrom<Machine>;
      const state = { value: step.value, context, history: step.history, timers: NO_TIMERS };
      return { state, step: apply(state, step, nowMs) };
    },
    send: (state, event, nowMs) => apply(state, stepper.next(state, event as AnyEventObject), nowMs),
    fire(state) {
      const [timer] = state.timers;
      if (timer === undefined) return undefined;
      state.timers = withoutFirst(state.timers);
      return apply(state, stepper.next(state, stepper.eventOf(timer)), timer.dueMs);
    },
    snapshot: (state) => stepper.snapshot(state) as SnapshotFrom<Machine>,
    verify(state) {
      stepper.snapshot(state);
      for (const timer of state.timers) stepper.eventOf(timer);
    },
    gaps: gaps.find,
    refit(state, nowMs, known) {
      const step = gaps.fill(state, known);
      return step && apply(state, step, nowMs);
    },
  };
}
