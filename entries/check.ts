export { assertMachine, assertMachines, checkMachine, checkMachines } from '../check/check-machine.js';
export type {
  Counterexample,
  CounterexampleState,
  CounterexampleStep,
  StepCause,
  ViolationKind,
} from '../check/counterexample.js';
export type { UnusedTransition } from '../check/coverage.js';
export type { MachineCheck, WiredCheck } from '../check/definition.js';
export type {
  ActorOutcomes,
  CheckedTransition,
  CheckOptions,
  Delivery,
  LeadsTo,
  Machines,
  Snapshots,
  Wire,
  WiredOptions,
} from '../check/options.js';
export { formatCounterexample } from '../check/print.js';
export { formatReport } from '../check/print-report.js';
export { formatTest } from '../check/print-test.js';
export { readCounterexample } from '../check/read-counterexample.js';
export { replayCounterexample } from '../check/replay.js';
export type { CheckReport, Verdict } from '../check/report.js';
export type { Unmodelled, UnmodelledKind } from '../check/unmodelled.js';
