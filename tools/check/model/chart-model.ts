import type { AnyEventObject } from 'xstate';
import { eventsHandledBy } from '../actors/stand-ins.js';
import type { Workbench } from '../actors/step-scope.js';
import { type Effects, System, type SystemState, type SystemStep } from '../actors/system.js';
import type { Problem, Subject } from '../problem.js';
import { UNKNOWN } from '../values/unknown.js';
import { intern, isFlat } from '../values/value-key.js';
import { contextAfter, createKnownSteps, type KnownStep } from './known-steps.js';
import { createPositions, loneState, type Positions, rootOf } from './positions.js';
import type { Stimulus } from './schedule.js';
import { StepFailure } from './unmodelled.js';
import type { Widening } from './widening.js';

export interface Move extends Readonly<Effects>, Pick<SystemStep, 'guessed' | 'mayThrow' | 'tainted'> {
  readonly place: number;
  /** The very state that the step made, if a transition's property will compare it with the one before. */
  readonly exact?: SystemState | undefined;
}

export type Ways = readonly (Move | StepFailure)[];

/** One chart, without time: numbered positions and the moves between them. */
export interface ChartModel {
  readonly subject: Subject;
  readonly system: System;
  readonly positions: Positions;
  start(): Ways;
  /** `remember` is for a position that will be met again, with other timers or beside other charts. */
  move(position: number, stimulus: Stimulus, remember: boolean): Ways;
  /** Whether the first moves still go the same way. They may not if the machine's functions share state outside it. */
  isRepeatable(): boolean;
  /** Undefined if which are possible depends on something unknown. */
  outsideEvents(state: () => unknown): readonly Stimulus[] | undefined;
}

const NONE: never[] = [];
const MOST_REPEATED = 500;

function isBlind([step, other]: readonly (SystemStep | StepFailure)[], before: SystemState): boolean {
  if (step === undefined || step instanceof StepFailure || other !== undefined) return false;
  return step.blind && step.state.actors[0]?.snapshot.context === before.actors[0]?.snapshot.context;
}

/** Written out, since a spread would give moves a second hidden class, which slows all that reads them. */
function movedTo(
  { changes, emitted, took, guessed, mayThrow, tainted }: Move,
  place: number,
  exact?: SystemState,
): Move {
  return { place, changes, emitted, took, guessed, mayThrow, tainted, exact };
}

export function createChartModel(problem: Problem, chart: number, bench: Workbench, widening?: Widening): ChartModel {
  const { notes, reader, values } = bench;
  const subject = problem.subjects[chart] as Subject;
  const system = new System(problem, chart, bench);
  const positions = createPositions(subject, system, bench, widening);
  const remembered = new Map<Stimulus, Map<number, Ways>>();
  /** A move that neither reads nor writes the context is the same with any other. */
  const blindMoves = new Map<object, Map<Stimulus, Move>>();
  const keepsExact = problem.transitionInvariants.length > 0 && !problem.wired;
  const firstMoves: [position: number, stimulus: Stimulus, outline: string][] = [];
  const mostRepeated = problem.runActions ? problem.maxStates : MOST_REPEATED;
  // An action that is run, or a value that is sampled, may do something else each time, and widening changes a result.
  const knownSteps =
    problem.runActions || notes.accepts('impure') || widening !== undefined
      ? undefined
      : createKnownSteps<Move>(system, reader, problem.wire !== undefined);
  let latest: [position: number, state: SystemState] | undefined;

  /** `before` is given where a step that changes nothing may stay at `from`. */
  function moveOf(step: SystemStep | StepFailure, from?: number, before?: SystemState): Move | StepFailure {
    if (step instanceof StepFailure) return step;
    const { state, effects, guessed, mayThrow, tainted } = step;
    const { changes, emitted, took } = effects;
    if (problem.wire !== undefined && emitted.length > 0) values.keep();
    const isSame =
      !took &&
      state.parcels === before?.parcels &&
      state.actors.every(({ snapshot }, i) => snapshot === before.actors[i]?.snapshot);
    return {
      place: isSame ? (from as number) : positions.numberOf(state, problem.wired ? NONE : step.passed, from),
      changes: changes.length > 0 ? changes : NONE,
      emitted: emitted.length > 0 ? emitted : NONE,
      took,
      guessed,
      mayThrow,
      tainted,
      exact: keepsExact && !isSame ? state : undefined,
    };
  }

  /** Leaves identity out, since a step that is run again makes its objects again. */
  function outlineOf(steps: readonly (SystemStep | StepFailure)[]): string {
    const parts = steps.flatMap((step) =>
      step instanceof StepFailure ? [] : step.state.actors.map(({ snapshot }) => [snapshot.value, snapshot.context]),
    );
    return values.begin().keyOf(parts, 0, true).replaceAll(/@\d+/g, '');
  }

  function repeated({ made: move, written }: KnownStep<Move>, position: number): Move {
    const context = contextAfter(positions.contextAt(position), written);
    const place = written ? positions.refill(move.place, context) : positions.combine(move.place, position);
    return movedTo(move, place, move.exact && loneState(rootOf(move.exact), context));
  }

  function compute(position: number, stimulus: Stimulus): Ways {
    const shape = positions.shapeAt(position);
    const known = shape && blindMoves.get(shape)?.get(stimulus);
    if (known !== undefined) return [movedTo(known, positions.combine(known.place, position))];
    const recalled = shape && knownSteps?.recall(shape, positions.contextAt(position), stimulus);
    if (recalled !== undefined) return [repeated(recalled, position)];
    return take(position, shape, stimulus);
  }

  function take(position: number, shape: object | undefined, stimulus: Stimulus): Ways {
    if (latest?.[0] !== position) latest = [position, positions.stateAt(position)];
    const before = latest[1];
    // After a timer or an ending, what was passed on the way to this position has not been passed again.
    const canStay = stimulus.cause.kind === 'event' || positions.passedAt(position).length === 0;
    const steps = system.step(before, positions.keyAt(position), stimulus);
    const isWorthRepeating = firstMoves.length < mostRepeated && !steps.some((step) => step instanceof StepFailure);
    if (isWorthRepeating) firstMoves.push([position, stimulus, outlineOf(steps)]);
    const ways = steps.map((step) => moveOf(step, position, canStay ? before : undefined));
    if (shape !== undefined && isBlind(steps, before)) {
      const move = ways[0] as Move;
      if (positions.shapeAt(move.place))
        intern(blindMoves, shape, () => new Map()).set(stimulus, movedTo(move, move.place));
    } else if (shape !== undefined && firstMoves.length === mostRepeated) {
      // The first steps are all left to xstate, so that `isRepeatable` can find a function that keeps state.
      knownSteps?.offer(shape, before, stimulus, steps, ways[0] as Move);
    }
    return ways;
  }

  function inferEvents(): AnyEventObject[] {
    const events = eventsHandledBy(subject.machine);
    const isBare = notes.accepts('payload');
    const message = `No events were listed, so each type that "${subject.name}" handles was sent`;
    if (events.length > 0) notes.mention('payload', `${message}, with ${isBare ? 'no' : 'an unknown'} payload.`);
    return isBare ? events.map((event) => Object.fromEntries(Object.entries(event)) as AnyEventObject) : events;
  }

  function chosenEvents(choose: (state: unknown) => readonly AnyEventObject[], state: unknown) {
    const chosen = reader.watch(() => choose(state));
    if (chosen === UNKNOWN) {
      notes.block('unknown', 'The events function reads a value that is unknown.');
      return undefined;
    }
    if (!chosen.every(isFlat))
      values.compare(
        chosen,
        reader.watch(() => choose(state)),
      );
    values.keep();
    return chosen.map(system.tasks.outside);
  }

  const events = subject.events ?? inferEvents();
  const listed = typeof events === 'function' ? [] : events.map(system.tasks.outside);

  return {
    subject,
    system,
    positions,
    start: () => system.start().map((step) => moveOf(step)),
    move(position, stimulus, remember) {
      if (!remember) return compute(position, stimulus);
      const moves = intern(remembered, stimulus, () => new Map<number, Ways>());
      return intern(moves, position, () => compute(position, stimulus));
    },
    isRepeatable: () =>
      firstMoves.every(
        ([position, stimulus, outline]) =>
          outlineOf(system.step(positions.stateAt(position), positions.keyAt(position), stimulus)) === outline,
      ),
    outsideEvents: (state) => (typeof events === 'function' ? chosenEvents(events, state()) : listed),
  };
}
