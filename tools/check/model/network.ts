// All the charts of a problem as one untimed system. A place is a position for each; with one chart they are the same.
import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import type { SavedActor } from '../../../core/charts/xstate-internals.js';
import type { Workbench } from '../actors/step-scope.js';
import type { CheckedTransition, Wire } from '../options.js';
import type { Problem } from '../problem.js';
import { Choices } from '../values/choices.js';
import { UNKNOWN } from '../values/unknown.js';
import { intern } from '../values/value-key.js';
import { type ChartModel, createChartModel, type Move, type Ways } from './chart-model.js';
import type { Stimulus } from './schedule.js';
import { StepFailure } from './unmodelled.js';
import type { Widening } from './widening.js';
import { settle, stateOf } from './wiring.js';
import { CHANGED_IN_PLACE } from './workbench.js';

/** Undefined where the answer depends on something unknown. */
export type Truth = boolean | undefined;

export interface Network {
  readonly problem: Problem;
  readonly bench: Workbench;
  readonly charts: readonly ChartModel[];
  start(): Ways;
  step(place: number, stimulus: Stimulus, timed: boolean): Ways;
  /** Undefined if which are possible depends on something unknown. */
  outsideEvents(place: number): readonly Stimulus[] | undefined;
  /** The roots' snapshots, with nothing veiled. */
  snapshotsAt(place: number): AnyMachineSnapshot[];
  /** The most actors that any chart has there. */
  actorsAt(place: number): number;
  hasCrashed(place: number): boolean;
  /** Whether a subscriber saw other snapshots on arriving there. */
  passesAt(place: number): boolean;
  /** Asks a property about something that may hold unknowns. */
  ask<T>(property: (subject: T) => boolean, subject: T): Truth;
  stateAt(place: number): unknown;
  /** A property's answer for each snapshot that a subscriber saw on arriving at a place. The last is the one at rest. */
  answersAt(place: number, property: (state: unknown) => boolean): Truth[];
  transitionOf(place: number, event: AnyEventObject, move: Move): CheckedTransition<unknown>;
  /** Notes a context that the steps from this place have changed in place. */
  audit(place: number): void;
}

const MOST_WAYS = 512;

export function createNetwork(problem: Problem, bench: Workbench, widening?: Widening): Network {
  const { reader, notes, values } = bench;
  const charts = problem.subjects.map((_, chart) => createChartModel(problem, chart, bench, widening));
  const alone = charts.length === 1;
  const places = new Map<string, number>();
  const tuples: (readonly number[])[] = [];
  const choices = new Choices();
  const model = (chart: number): ChartModel => charts[chart] as ChartModel;
  const positionOf = (place: number, chart: number): number => (alone ? place : (tuples[place]?.[chart] as number));
  const systemAt = (place: number, chart: number) => model(chart).positions.stateAt(positionOf(place, chart));
  const outlineAt = (place: number, chart: number) => model(chart).positions.outlineAt(positionOf(place, chart));
  const stateAt = (place: number) => stateOf(problem, (chart) => model(chart).system.show(systemAt(place, chart)));
  const veilAll = (events: readonly AnyEventObject[]) => events.map((event) => reader.veil(event));

  function ask<T>(property: (subject: T) => boolean, subject: T): Truth {
    const answer = reader.watch(() => property(subject));
    return answer === UNKNOWN ? undefined : Boolean(answer);
  }

  const wire: Wire = (emitted, from, snapshots) => {
    const deliveries = () => reader.watch(() => problem.wire?.(reader.veil(emitted), from, snapshots));
    const first = deliveries();
    if (first === UNKNOWN) throw new StepFailure('unknown', 'The wire reads a value that is unknown.');
    values.compare(first, deliveries());
    values.keep();
    return first;
  };

  /** One way that the first moves, and all that the wire makes of them, can go. */
  function combine(start: readonly number[], firsts: readonly [chart: number, Ways][]): Move | StepFailure {
    const tuple = [...start];
    const moves: Move[] = [];
    function take(chart: number, ways: Ways): readonly AnyEventObject[] {
      const move = ways[ways.length > 1 ? choices.choose(ways.length) : 0] as Move | StepFailure;
      if (move instanceof StepFailure) throw move;
      tuple[chart] = move.place;
      moves.push(move);
      return move.emitted;
    }
    const send = (chart: number, event: AnyEventObject) =>
      take(chart, model(chart).move(tuple[chart] as number, model(chart).system.tasks.outside(event), true));
    const snapshot = (chart: number) =>
      model(chart).system.show(model(chart).positions.stateAt(tuple[chart] as number));
    try {
      const outputs = firsts.map(([chart, ways]): [number, readonly AnyEventObject[]] => [chart, take(chart, ways)]);
      const emitted = settle(problem, { send, snapshot }, outputs, problem.wire && wire);
      const some = (flag: 'took' | 'guessed' | 'mayThrow' | 'tainted') => moves.some((move) => move[flag]);
      return {
        place: alone ? (tuple[0] as number) : intern(places, tuple.join(), () => tuples.push(tuple) - 1),
        changes: moves.flatMap(({ changes }) => changes),
        emitted,
        took: some('took'),
        guessed: some('guessed'),
        mayThrow: some('mayThrow'),
        tainted: some('tainted'),
      };
    } catch (failure) {
      if (failure instanceof StepFailure) return failure;
      throw failure;
    }
  }

  const everyWay = (start: readonly number[], firsts: readonly [number, Ways][]): Ways =>
    choices.all(() => combine(start, firsts), MOST_WAYS) ?? [
      new StepFailure('unknown', `What is unknown lets the charts go more than ${MOST_WAYS} ways.`),
    ];

  return {
    problem,
    bench,
    charts,
    stateAt,
    ask,
    snapshotsAt: (place) => charts.map((_, chart) => (systemAt(place, chart).actors[0] as SavedActor).snapshot),
    actorsAt: (place) => charts.reduce((most, _, chart) => Math.max(most, outlineAt(place, chart).actors.length), 0),
    hasCrashed: (place) => charts.some((_, chart) => outlineAt(place, chart).actors[0]?.snapshot.status === 'error'),
    passesAt: (place) => !problem.wired && model(0).positions.passedAt(place).length > 0,
    start: () =>
      everyWay(
        [],
        charts.map(({ start }, chart) => [chart, start()]),
      ),
    step(place, stimulus, timed) {
      const { chart } = stimulus;
      const ways = model(chart).move(positionOf(place, chart), stimulus, timed || !alone);
      return alone && problem.wire === undefined ? ways : everyWay(tuples[place] ?? [], [[chart, ways]]);
    },
    outsideEvents(place) {
      if (alone) return model(0).outsideEvents(() => stateAt(place));
      const lists = charts.map(({ outsideEvents }) => outsideEvents(() => stateAt(place)));
      return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
    },
    answersAt(place, property) {
      const { positions, system } = model(0);
      if (problem.wired || positions.passedAt(place).length === 0) return [ask(property, stateAt(place))];
      const answers = positions.passedAt(place).map((state) => ask(property, system.show(state)));
      return [...answers, ask(property, stateAt(place))];
    },
    transitionOf(place, event, move) {
      const pairs = charts.map((_, chart) => {
        const before = systemAt(place, chart);
        return [before, move.exact ?? (move.place === place ? before : systemAt(move.place, chart))] as const;
      });
      const side = (index: 0 | 1) =>
        stateOf(problem, (chart) => {
          const pair = pairs[chart] as (typeof pairs)[number];
          return model(chart).system.show(pair[index], pair);
        });
      return { before: side(0), event: reader.veil(event), after: side(1), emitted: veilAll(move.emitted) };
    },
    audit(place) {
      for (let chart = 0; chart < charts.length; chart++) {
        if (!model(chart).positions.isIntact(positionOf(place, chart))) notes.block('context', CHANGED_IN_PLACE);
      }
    },
  };
}
