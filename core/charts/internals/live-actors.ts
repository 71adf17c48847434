// Reading and setting what an actor, its snapshot and its timers keep to themselves.
import {
  type AnyActor,
  type AnyActorRef,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type AnyStateNode,
  type AnyTransitionDefinition,
  createEmptyActor,
  type InspectedMicrostepEvent,
} from 'xstate';
import { authoredNames } from './built-in-logic.js';
import { open, RUNNING, STOPPED } from './open-actor.js';

export function setSnapshot(actor: AnyActorRef, snapshot: AnyMachineSnapshot): void {
  open(actor)._snapshot = snapshot;
}

export const isRunning = (actor: AnyActorRef): boolean => open(actor)._processingStatus === RUNNING;

export const hasStopped = (actor: AnyActorRef): boolean => open(actor)._processingStatus === STOPPED;

export const parentOf = (actor: AnyActorRef): AnyActor | undefined => open(actor)._parent as AnyActor | undefined;

/** Whether the actor's parent hears of each of its snapshots. */
export const syncsSnapshot = (actor: AnyActorRef): boolean => open(actor)._syncSnapshot === true;

/** The same snapshot, as if its states had been entered in this order. */
export const withEntryOrder = (snapshot: AnyMachineSnapshot, nodes: readonly AnyStateNode[]): AnyMachineSnapshot =>
  ({ ...snapshot, _nodes: nodes }) as AnyMachineSnapshot;

/** The active states in the order in which they were entered, which a snapshot's `value` does not keep. */
export const activeNodesOf = (snapshot: AnyMachineSnapshot): readonly AnyStateNode[] => snapshot._nodes;

/** A copy of a snapshot with other data. `resolveState` does the same, but works out the active states again. */
export const snapshotWith = (
  snapshot: AnyMachineSnapshot,
  changes: { context: unknown; historyValue?: Record<string, AnyStateNode[]>; [field: string]: unknown },
): AnyMachineSnapshot => ({ ...snapshot, ...changes }) as AnyMachineSnapshot;

/** As `snapshotWith`, but quicker, since only one object is spread. */
export function withContext(snapshot: AnyMachineSnapshot, context: unknown): AnyMachineSnapshot {
  const copy = { ...snapshot };
  copy.context = context;
  return copy as AnyMachineSnapshot;
}

/** Inspection has no other member that says which transitions were taken. */
export const transitionsIn = (microstep: InspectedMicrostepEvent): readonly AnyTransitionDefinition[] =>
  microstep._transitions;

/** The transitions that an event would select, with no action run. `snapshot.can` says only whether there are any. */
export const selectedTransitions = (
  machine: AnyStateMachine,
  snapshot: AnyMachineSnapshot,
  event: AnyEventObject,
): AnyTransitionDefinition[] => machine.getTransitionData(snapshot, event);

export interface ScheduledEvent {
  readonly id: string;
  readonly event: AnyEventObject;
  readonly delay: number;
  /** By the wall clock, even if the actor has another. */
  readonly startedAt: number;
}

export interface RoutedEvent extends ScheduledEvent {
  readonly source: AnyActorRef;
  readonly target: AnyActorRef;
}

/** The timers of every actor in this one's system. */
export const systemTimersOf = (actor: AnyActorRef): RoutedEvent[] =>
  Object.values(actor.system.getSnapshot()._scheduledEvents);

/** Whether the actor's timers run by the wall clock, which is the one that dates them. */
export const usesWallClock = (actor: AnyActorRef): boolean => actor.system._clock === createEmptyActor().system._clock;

/** Has a root actor set a timer when it starts. xstate reads this list then, but never fills it from a snapshot. */
export function scheduleAtStart(
  root: AnyActorRef,
  timer: Omit<RoutedEvent, 'id' | 'startedAt'> & { id?: string },
): void {
  const waiting: Record<string, unknown> = Object(root.system)._snapshot._scheduledEvents;
  waiting[Object.keys(waiting).length] = timer;
}

/** The timers that a live actor has set for itself, each the same object while it runs. Nothing public lists them. */
export const scheduledEventsOf = (actor: AnyActorRef): ScheduledEvent[] =>
  systemTimersOf(actor).filter(({ source, target }) => source === actor && target === actor);

export interface ActorOrigin {
  readonly parent: AnyActorRef | undefined;
  readonly machine: AnyStateMachine | undefined;
  /** The id that the author gave it, else the name of its logic. */
  readonly name: string;
  readonly systemId: string | undefined;
}

/** Inspection gives an actor's ref, whose type has neither its parent nor its logic. Safe while the actor is being made. */
export function originOf(actor: AnyActorRef): ActorOrigin {
  const { logic, systemId } = actor as { logic?: Partial<AnyStateMachine>; systemId?: string };
  const machine = logic?.root === undefined ? undefined : (logic as AnyStateMachine);
  const { id, src } = authoredNames(actor as never);
  const name = (id === actor.sessionId ? undefined : id) ?? src ?? systemId ?? machine?.id ?? 'actor';
  return { parent: actor._parent, machine, name, systemId };
}

/**
 * What @statelyai/inspect reads of a live actor, for a chart that has none. Its `info` argument is meant for this, but
 * the definition and the parent given there are ignored.
 */
export const inspectableActor = (sessionId: string, logic: AnyStateMachine, parentId: string): object => ({
  sessionId,
  logic,
  _parent: { sessionId: parentId },
});
