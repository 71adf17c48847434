export type { ChartTimer } from '../core/chart-state.js';
export { Counterexample, type CounterexampleProps } from '../inspector/statechart/counterexample.js';
export type { ChartFrame, ChartSource } from '../inspector/statechart/source.js';
export { Statechart, type StatechartProps } from '../inspector/statechart/statechart.js';
