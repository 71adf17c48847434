export { bridgeToStately, type StatelyBridgeOptions, type StatelyInspector } from '../adapters/stately.js';
export type { ChartTimer } from '../core/chart-state.js';
export { Inspector, type InspectorProps } from '../inspector/inspector.js';
export { Counterexample, type CounterexampleProps } from '../inspector/statechart/counterexample.js';
export type { ChartFrame, ChartSource } from '../inspector/statechart/source.js';
export { Statechart, type StatechartProps } from '../inspector/statechart/statechart.js';
export type { Breakpoint, BreakpointHit } from '../inspector/time/breakpoints.js';
export { createTimeControl } from '../inspector/time/time-control.js';
export type { TimeControl, TimeControlOptions } from '../inspector/time/time-control-types.js';
