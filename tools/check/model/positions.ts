// Gives each distinct state of a chart's actor system a number, its position.
import type { AnyActorRef, AnyMachineSnapshot, AnyStateNode } from 'xstate';
import {
  activeNodesOf,
  parentOf,
  type SavedActor,
  syncsSnapshot,
  withContext,
} from '../../../core/charts/xstate-internals.js';
import type { Workbench } from '../actors/step-scope.js';
import type { System, SystemState } from '../actors/system.js';
import type { Subject } from '../problem.js';
import type { Fields } from '../values/loan.js';
import { UNKNOWN } from '../values/unknown.js';
import { intern } from '../values/value-key.js';
import type { Widening } from './widening.js';

/** States of a lone actor that differ only in context share one of these. Any other state has its own. */
interface Shape {
  readonly state: SystemState;
  readonly passed: readonly SystemState[];
  /** For a lone actor: its positions by their context's number, but for those that were the first with their context. */
  readonly byContext: Map<number, number> | undefined;
}

export interface Positions {
  count(): number;
  /** `near` is the position that the step came from, with which the state may share parts. */
  numberOf(state: SystemState, passed: readonly SystemState[], near?: number): number;
  stateAt(position: number): SystemState;
  /** The same but for the root's context, and at no cost. */
  outlineAt(position: number): SystemState;
  /** What a subscriber saw during the step that led here. */
  passedAt(position: number): readonly SystemState[];
  keyAt(position: number): string;
  /** One object for all the positions of a lone actor that differ only in context. Undefined for any other. */
  shapeAt(position: number): object | undefined;
  /** The position with the shape of one and the context of another. */
  combine(shaped: number, filled: number): number;
  /** A lone actor's context. */
  contextAt(position: number): Fields;
  /** The position with the shape of `shaped` and this context. */
  refill(shaped: number, context: Fields): number;
  /** False once something has changed the position's contexts in place. */
  isIntact(position: number): boolean;
  /** Total characters by which keys exceed the first one's length. It soars if a context keeps a log. */
  growth(): number;
}

const FREE_GROWTH = 1000;
const NONE: readonly never[] = [];

/** xstate runs the `always` transitions of parallel regions in the order in which their states were entered. */
function alwaysOrder(active: readonly AnyStateNode[]): string {
  const owners = new Set<number>();
  for (const leaf of active) {
    if (leaf.type !== 'atomic' && leaf.type !== 'final') continue;
    let node: AnyStateNode | undefined = leaf;
    while (node !== undefined && node.always === undefined) node = node.parent;
    if (node !== undefined) owners.add(node.order);
  }
  return [...owners].join();
}

function configurationOf(snapshot: AnyMachineSnapshot): string {
  const history = Object.entries(snapshot.historyValue)
    .map(([id, states]) => `${id}=${states.map(({ order }) => order).sort()}`)
    .sort();
  return `${JSON.stringify(snapshot.value)} ${history} ${alwaysOrder(activeNodesOf(snapshot))}`;
}

export const rootOf = (state: SystemState): SavedActor => state.actors[0] as SavedActor;
export const isLone = (state: SystemState): boolean =>
  state.actors.length === 1 && state.parcels.length === 0 && rootOf(state).snapshot.status === 'active';

export function loneState({ actor, snapshot, running, observers }: SavedActor, context: unknown): SystemState {
  const root = { actor, snapshot: withContext(snapshot, context), running, observers };
  return { actors: [root], registry: NONE, parcels: NONE };
}

export function createPositions(
  { view }: Subject,
  system: System,
  { values, reader, notes }: Workbench,
  widening: Widening | undefined,
): Positions {
  const loneShapes = new Map<string, Shape>();
  const others = new Map<string, number>();
  /** A lone actor's context is numbered by the first position that had it, so its key is kept and hashed only once. */
  const contextNumbers = new Map<string, number>();
  const firsts: number[] = [];
  const shapes: Shape[] = [];
  const contexts: unknown[] = [];
  const keys: string[] = [];
  let growth = 0;
  let reached = new Set<AnyActorRef>();

  function actorKey(actor: AnyActorRef): string {
    if (system.memberOf(actor) !== undefined) {
      reached.add(actor);
      return `<${actor.sessionId}>`;
    }
    notes.block('send', 'The context holds an actor that is outside the check, and may change by itself.', 'outside');
    return values.identityOf(actor);
  }

  /** A view that reads an unknown says nothing, so the context itself is used. */
  function rootContextKey(state: SystemState): string {
    const viewed = view === undefined ? UNKNOWN : reader.watch(() => view(system.show(state)));
    if (viewed === UNKNOWN) return values.fieldsOf(rootOf(state).snapshot.context);
    // The actors that only the context holds must still be kept.
    if (state.actors.length > 1) values.fieldsOf(rootOf(state).snapshot.context);
    return values.begin(actorKey).keyOf(viewed, 0, true);
  }

  function savedKey(state: SystemState, { actor, snapshot, running }: SavedActor): string {
    const { logic, name, copy } = system.memberOf(actor) ?? {};
    const isRoot = actor === rootOf(state).actor;
    const who = isRoot
      ? ''
      : `${actorKey(actor)}${actorKey(parentOf(actor) as AnyActorRef)}${values.identityOf(logic)}`;
    const ending = `${snapshot.status} ${values.keyOf(snapshot.output)} ${values.keyOf(snapshot.error)}`;
    const key = `${who} ${JSON.stringify([actor.id, name, running, syncsSnapshot(actor)])} ${ending}`;
    if (copy === undefined || snapshot.value === undefined) return key;
    const context = isRoot ? rootContextKey(state) : values.fieldsOf(snapshot.context);
    return `${key} ${configurationOf(snapshot)} ${context} ${values.fieldsOf(snapshot.children)}`;
  }

  /** The key, and the state without the stopped actors that nothing refers to. */
  function survey(state: SystemState): [key: string, kept: SystemState] {
    const bySession = (a: SavedActor, b: SavedActor) => (a.actor.sessionId < b.actor.sessionId ? -1 : 1);
    const running = state.actors.filter((saved, index) => index > 0 && saved.running).sort(bySession);
    reached = new Set([rootOf(state), ...running].map(({ actor }) => actor));
    values.begin(actorKey);
    let key = state.registry.map(([systemId, actor]) => `${JSON.stringify(systemId)}${actorKey(actor)}`).join();
    for (const { event, ...parcel } of state.parcels) key += values.fieldsOf(parcel) + values.fieldsOf(event);
    const actors: SavedActor[] = [];
    for (const actor of reached) {
      const saved = state.actors.find((one) => one.actor === actor);
      if (saved === undefined) continue;
      actors.push(saved);
      key += `|${savedKey(state, saved)}`;
    }
    return [key, { ...state, actors }];
  }

  /** The same as `loneKey` where there is no view, with no need of a snapshot. */
  const contextKey = (context: Fields): string => values.begin(actorKey).fieldsOf(context);

  function loneKey(state: SystemState): string {
    values.begin(actorKey);
    return rootContextKey(state);
  }

  function loneShapeOf(state: SystemState, near: Shape | undefined): Shape {
    const { snapshot } = rootOf(state);
    const old = near?.byContext ? rootOf(near.state).snapshot : undefined;
    if (old && activeNodesOf(old) === activeNodesOf(snapshot) && old.historyValue === snapshot.historyValue)
      return near as Shape;
    return intern(loneShapes, configurationOf(snapshot), () => ({ state, passed: NONE, byContext: new Map() }));
  }

  function add(shape: Shape, key: string, context: unknown, first = shapes.length): number {
    values.keep();
    firsts.push(first);
    contexts.push(context);
    keys.push(key);
    growth += Math.max(0, key.length - 2 * (keys[0] as string).length - FREE_GROWTH);
    return shapes.push(shape) - 1;
  }

  function stateAt(position: number): SystemState {
    const { state, byContext } = shapes[position] as Shape;
    return byContext === undefined ? state : loneState(rootOf(state), contexts[position]);
  }

  function numberOfLone(state: SystemState, near: number | undefined): number {
    const { context } = rootOf(state).snapshot;
    const shape = loneShapeOf(state, near === undefined ? near : shapes[near]);
    if (near !== undefined && view === undefined && contexts[near] === context && shapes[near]?.byContext)
      return numberIn(shape, firsts[near] as number, context);
    return numberByKey(shape, loneKey(state), context);
  }

  function numberByKey(shape: Shape, key: string, context: unknown): number {
    const first = contextNumbers.get(key);
    if (first !== undefined) return numberIn(shape, first, context);
    contextNumbers.set(key, shapes.length);
    return add(shape, key, context);
  }

  function numberIn(shape: Shape, first: number, context: unknown): number {
    if (shapes[first] === shape) return first;
    let position = shape.byContext?.get(first);
    if (position === undefined) {
      position = add(shape, keys[first] as string, context, first);
      shape.byContext?.set(first, position);
    }
    return position;
  }

  return {
    stateAt,
    outlineAt: (position) => (shapes[position] as Shape).state,
    count: () => keys.length,
    growth: () => growth,
    shapeAt: (position) => (view === undefined && shapes[position]?.byContext ? shapes[position] : undefined),
    combine: (shaped, filled) => numberIn(shapes[shaped] as Shape, firsts[filled] as number, contexts[filled]),
    contextAt: (position) => contexts[position] as Fields,
    refill: (shaped, context) => numberByKey(shapes[shaped] as Shape, contextKey(context), context),
    keyAt: (position) => keys[position] as string,
    passedAt: (position) => (shapes[position] as Shape).passed,
    isIntact(position) {
      const key = keys[position] as string;
      if (!shapes[position]?.byContext) return key.startsWith(`${survey(stateAt(position))[0]}\n`);
      if (view !== undefined) return loneKey(stateAt(position)) === key;
      return contextKey(contexts[position] as Fields) === key;
    },
    numberOf(exact, exactlyPassed, near) {
      const state = widening?.apply(exact) ?? exact;
      if (exactlyPassed.length === 0 && isLone(state)) return numberOfLone(state, near);
      const [key, kept] = survey(state);
      if (exactlyPassed.length === 0 && isLone(kept)) return numberOfLone(kept, near);
      const passed = exactlyPassed.map((one) => survey(widening?.apply(one) ?? one));
      const whole = `${key}\n${passed.map(([one]) => one).join('\n')}`;
      const shape = { state: kept, passed: passed.map(([, one]) => one), byContext: undefined };
      return intern(others, whole, () => add(shape, whole, undefined));
    },
  };
}
