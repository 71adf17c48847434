import { type AnyStateMachine, createMachine, type MachineImplementationsSimplified } from 'xstate';
import { invalidArgument } from '../core/arguments.js';
import { GloamError, messageOf } from '../core/errors.js';
import { isRecord } from '../core/json.js';
import { lookUp } from '../core/names.js';

/** Part of an xstate state's config. */
export interface ChartChanges {
  readonly states?: Readonly<Record<string, ChartChanges>>;
  readonly [key: string]: unknown;
}

export type ChartImplementations = Partial<
  Pick<MachineImplementationsSimplified<Record<string, unknown>, { type: string }>, 'guards' | 'actions' | 'delays'>
>;

const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());

function mergeState(base: ChartChanges, changes: ChartChanges): ChartChanges {
  const merged: Record<string, unknown> = { ...base, ...changes };
  for (const key of ['on', 'after', 'context']) {
    const [old, added] = [base[key], changes[key]];
    if (isRecord(old) && isRecord(added)) merged[key] = { ...old, ...added };
  }
  for (const key of ['entry', 'exit', 'tags']) {
    if (key in changes) merged[key] = [...listOf(base[key]), ...listOf(changes[key])];
  }
  if ('always' in changes) merged.always = [...listOf(changes.always), ...listOf(base.always)];
  if (changes.states !== undefined) {
    const states = Object.entries(changes.states).map(([key, state]) => [
      key,
      mergeState(lookUp(base.states, key) ?? {}, state),
    ]);
    merged.states = { ...base.states, ...Object.fromEntries(states) };
  }
  return merged;
}

/**
 * A new machine: `machine` with more states, transitions and context. An event or delay that a state already handles is
 * replaced. New `always` transitions are tried first, and new entry and exit actions run last.
 */
export function extendChart(
  machine: AnyStateMachine,
  changes: ChartChanges,
  added: ChartImplementations = {},
): AnyStateMachine {
  if (typeof machine?.transition !== 'function') throw invalidArgument('The chart', 'an xstate machine', machine);
  if (!isRecord(changes)) throw invalidArgument('The changes', 'an object such as { states }', changes);
  try {
    const config = mergeState(machine.config as ChartChanges, changes);
    return (createMachine(config as never) as AnyStateMachine).provide(machine.implementations).provide(added);
  } catch (cause) {
    throw new GloamError('invalid-chart', `The "${machine.id}" chart cannot be so extended: ${messageOf(cause)}`, {
      cause,
    });
  }
}
