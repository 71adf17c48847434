// Most of a crowd is at its routine and unafraid. Charts that rest in the same place share one frozen instance.
import type { ChartState } from '../../core/chart-state.js';
import type { ChartStep } from '../../core/chart-step.js';
import { memoize } from '../../core/memo.js';

const restingAfter = memoize(
  ({ value, context, history }: ChartStep): ChartState => Object.freeze({ value, context, history, timers: [] }),
);

/** `state`, or a shared equal if `step` has left it with no timers. */
export function sharedAtRest(step: ChartStep, state: ChartState): ChartState {
  const isAtStep = state.value === step.value && state.context === step.context && state.history === step.history;
  return isAtStep && state.timers.length === 0 ? restingAfter(step) : state;
}

/** An instance that may be stepped. */
export function ownChart(state: ChartState): ChartState {
  const { value, context, history, timers } = state;
  return Object.isFrozen(state) ? { value, context, history, timers } : state;
}
