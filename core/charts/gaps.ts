// What a machine has and an instance of it lacks. After a game's update, that is a new timeout or a new key of the context.

import type { AnyStateMachine, AnyStateNode, StateValue } from 'xstate';
import { GloamError, messageOf } from '../errors.js';
import { cloneJson, isRecord, sameJson } from '../json.js';
import { lookUp } from '../names.js';
import type { ChartState } from './state.js';
import type { ChartStep, Stepper, TimerChange } from './step.js';
import { activeNodesOf, INIT_EVENT_TYPE } from './xstate-internals.js';

/** An instance may lack these for good reason: the timeout has fired, the key was unset, or the child was stopped. */
export type Gap = (
  | { readonly state: string; readonly delay: string }
  | { readonly key: string }
  | { readonly invoked: string }
) & {
  /** The serial of the child actor that lacks it. Absent for the chart itself. */
  readonly actor?: number;
};

export interface GapFinder {
  find(state: ChartState): Gap[];
  /** The step that fills every gap but those `known`, if there is any. Without `known`, it fills those that it is sure of. */
  fill(state: ChartState, known: readonly Gap[] | undefined): ChartStep | undefined;
}

/** The most values whose needs a finder remembers. */
const MOST_VALUES = 256;

type Timeout = AnyStateNode['after'][number];

const isWithin = (node: AnyStateNode | undefined, outer: AnyStateNode): boolean =>
  node !== undefined && (node === outer || isWithin(node.parent, outer));

/** Had such a timeout fired, its state would have been left, so a missing timer can only be a new one. */
const alwaysLeaves = ({ guard, target = [], source, reenter }: Timeout): boolean =>
  guard === undefined && target.length > 0 && (reenter || !target.some((node) => isWithin(node, source)));

function defaultContext(machine: AnyStateMachine, input: unknown): Record<string, unknown> {
  try {
    const given: unknown = machine.config.context;
    // A key that holds a spawned child has no default.
    const context: unknown = typeof given === 'function' ? given({ input, spawn() {} }) : given;
    return isRecord(context) ? cloneJson(context) : {};
  } catch {
    // A context that is made from an input which is not known has no defaults.
    return {};
  }
}

function delayOf(machine: AnyStateMachine, { delay, source }: Timeout, context: unknown): number {
  try {
    const given: unknown = typeof delay === 'string' ? lookUp(machine.implementations.delays, delay) : delay;
    const delayMs: unknown = typeof given === 'function' ? given({ context, event: { type: INIT_EVENT_TYPE } }) : given;
    if (typeof delayMs === 'number' && delayMs >= 0 && Number.isFinite(delayMs)) return delayMs;
    throw new Error(`its delay is ${delayMs}.`);
  } catch (cause) {
    const what = `The "${machine.id}" chart was in the state ${source.path.join('.')}, whose new timeout ${delay}`;
    throw new GloamError('invalid-save', `${what} cannot be started: ${messageOf(cause)}`, { cause });
  }
}

export function createGapFinder(machine: AnyStateMachine, stepper: Stepper, input?: unknown): GapFinder {
  let defaults: Record<string, unknown> | undefined;
  const needsByValue = new Map<StateValue, ReturnType<typeof needsOf>>();

  /** What an instance with this value should have. A value is never changed in place, and a crowd shares a few. */
  function needsOf(value: StateValue) {
    defaults ??= defaultContext(machine, input);
    const snapshot = stepper.snapshot({ value, context: {}, history: {} });
    if (snapshot.status === 'done') return { value, timeouts: [], keys: [] };
    const nodes = [...activeNodesOf(snapshot)].sort((a, b) => a.order - b.order);
    return { value: snapshot.value, timeouts: nodes.flatMap((node) => node.after), keys: Object.keys(defaults) };
  }

  function lacking({ value, context, timers }: ChartState) {
    const needs = needsByValue.get(value) ?? needsOf(value);
    if (needsByValue.size >= MOST_VALUES) needsByValue.clear();
    needsByValue.set(value, needs);
    return {
      value: needs.value,
      timeouts: needs.timeouts.filter(
        ({ eventType }) => !timers.some((timer) => stepper.eventOf(timer).type === eventType),
      ),
      keys: isRecord(context) ? needs.keys.filter((key) => context[key] === undefined) : [],
    };
  }

  function isNew(timeout: Timeout, known: readonly Gap[] | undefined): boolean {
    if (known === undefined) return alwaysLeaves(timeout);
    const { id, after } = timeout.source;
    // A state's only delay is still that delay after a designer has changed its number.
    const isOnly = after.every(({ delay }) => delay === timeout.delay);
    return !known.some((gap) => 'state' in gap && gap.state === id && (isOnly || gap.delay === String(timeout.delay)));
  }

  return {
    find(state) {
      const { timeouts, keys } = lacking(state);
      if (timeouts.length + keys.length === 0) return [];
      const unstarted = timeouts.map(({ source, delay }) => ({ state: source.id, delay: String(delay) }));
      return [...unstarted, ...keys.map((key) => ({ key }))];
    },
    fill(state, known) {
      const { value, timeouts, keys } = lacking(state);
      const newKeys = keys.filter((key) => !known?.some((gap) => 'key' in gap && gap.key === key));
      // A delay with several guarded transitions has one timer.
      const byEvent = new Map(timeouts.filter((each) => isNew(each, known)).map((each) => [each.eventType, each]));
      if (byEvent.size + newKeys.length === 0 && sameJson(value, state.value)) return undefined;
      const added = Object.fromEntries(newKeys.map((key) => [key, cloneJson(defaults?.[key])]));
      const context = newKeys.length > 0 ? { ...(state.context as object), ...added } : state.context;
      const timerChanges = [...byEvent.values()].map(
        (timeout): TimerChange => ({
          start: { state: timeout.source.id, delay: String(timeout.delay) },
          delayMs: delayOf(machine, timeout, context),
        }),
      );
      return { value, context, history: state.history, emitted: [], timerChanges, transitions: [], done: false };
    },
  };
}
