// One run of a query, as plain JSON that can be advanced a measurement at a time, and saved in between.

import { lookUp } from '../../../core/names.js';
import { copy, type Vec3 } from '../../../core/vector.js';
import { groundDistance } from '../../space/boxes.js';
import type { Wayfarer } from '../../space/space.js';
import type { Contexts, Query, QueryResult, QueryTest } from './definition.js';
import { MOST_POINTS } from './generators.js';
import { COST, contextsOfTest, type Draw, type GeneratorKind, queryKindsOf, testKindOf } from './kinds.js';
import type { Simulation } from './scope.js';
import { type Candidate, explainCandidate, passes, type Score, scoresOf, UNREACHABLE } from './scoring.js';

/** Metres that a point may be from the floor above or below it, whatever `snap` is. */
const FLOOR_SLACK = 1;

export interface QueryRun {
  readonly query: Query;
  readonly contexts: Contexts;
  /** The asker's, whose links count as ways on foot. */
  readonly archetype?: string;
  readonly doorKeys?: readonly string[];
  readonly candidates: Candidate[];
  /** Indexes of tests, cheapest first. `eager` ones measure every candidate that is left. */
  readonly eager: readonly number[];
  /** Costly filters, which are put to the best candidate, then the next best, until one passes them all. */
  readonly lazy: readonly number[];
  /** Counts through every candidate's place on the floor, and then through each eager test of every candidate. */
  cursor: number;
  isDone: boolean;
}

export interface RunOptions {
  /** Whether only the best point is wanted, so that the others need not be put to every test. */
  readonly bestOnly?: boolean;
  readonly draw?: Draw | undefined;
  readonly asker?: Wayfarer | undefined;
}

export function beginRun(
  sim: Simulation,
  query: Query,
  contexts: Contexts,
  { bestOnly, draw, asker }: RunOptions = {},
): QueryRun {
  const { generate, tests = [] } = query;
  const kind = queryKindsOf(sim.systems).generators[generate.type] as GeneratorKind;
  const centres =
    generate.type === 'points' ? [{ x: 0, y: 0, z: 0 }] : (lookUp(contexts, generate.around ?? 'agent') ?? []);
  const points = centres.flatMap((centre) => kind.generate(sim, generate, centre, draw)).slice(0, MOST_POINTS);
  const testAt = (index: number) => tests[index] as QueryTest;
  const costOf = (index: number) => testKindOf(sim, testAt(index)).cost;
  // A test of an empty context, such as the allies of a lone guard, has nothing to say.
  const order = [...tests.keys()]
    .filter((index) => contextsOfTest(testAt(index)).every((context) => lookUp(contexts, context)?.length))
    .sort((a, b) => costOf(a) - costOf(b));
  const isLazy = (index: number) => bestOnly === true && testAt(index).prefer === undefined && costOf(index) > COST.sum;
  // A costly test that scores should measure only what the cheaper filters let through.
  const lastEager = order.findLastIndex((index) => !isLazy(index));
  return {
    query,
    contexts,
    ...(asker?.archetype !== undefined && { archetype: asker.archetype }),
    ...(asker?.doorKeys && { doorKeys: [...asker.doorKeys] }),
    candidates: points.map((point) => ({ position: copy(point), values: tests.map(() => null), failed: null })),
    eager: order.slice(0, lastEager + 1),
    lazy: order.slice(lastEager + 1),
    cursor: 0,
    isDone: false,
  };
}

/** Puts a candidate on floor that the asker can walk to, or rejects it. Returns the cost. */
function place(
  { space }: Simulation,
  { query, contexts, archetype, doorKeys }: QueryRun,
  candidate: Candidate,
): number {
  const { around = 'agent', snap = 0 } = query.generate;
  const wanted = candidate.position;
  const from = (lookUp(contexts, 'agent') ?? lookUp(contexts, around))?.[0] ?? wanted;
  const floor = space.reachablePoint(from, wanted, Math.max(snap, FLOOR_SLACK), { archetype, doorKeys });
  if (floor !== undefined && groundDistance(floor, wanted) <= snap + 1e-3) candidate.position = copy(floor);
  else candidate.failed = UNREACHABLE;
  return space.builtIn ? 3 * COST.sum : COST.path;
}

/** Returns the cost. */
function measure(
  sim: Simulation,
  { query, contexts, archetype, doorKeys }: QueryRun,
  candidate: Candidate,
  index: number,
): number {
  const test = query.tests?.[index] as QueryTest;
  const kind = testKindOf(sim, test);
  const value = kind.measure(sim, candidate.position, test, contexts, { archetype, doorKeys });
  // Adding zero turns -0, which JSON would lose, into 0.
  if (value !== Infinity) candidate.values[index] = typeof value === 'number' ? value + 0 : value;
  if (value === Infinity || !passes(test, value)) candidate.failed = index;
  return kind.cost;
}

/** Among those that passed the eager tests, so that a lazy test's verdict on one changes no other's score. */
function scoresIn({ query: { tests = [] }, candidates, eager, lazy }: QueryRun): Map<Candidate, Score> {
  const scoring = eager.filter((index) => tests[index]?.prefer !== undefined);
  return scoresOf(
    tests,
    scoring,
    candidates.filter(({ failed }) => failed === null || lazy.includes(failed)),
  );
}

/** The best first. Equals stay in the order in which they were generated. */
function ranked(scores: ReadonlyMap<Candidate, Score>): Candidate[] {
  const totalOf = (candidate: Candidate) => (scores.get(candidate) as Score).total;
  return [...scores.keys()].filter(({ failed }) => failed === null).sort((a, b) => totalOf(b) - totalOf(a));
}

/** Works on until the run is done or `budget` is spent, and returns what it spent. */
export function advanceRun(sim: Simulation, run: QueryRun, budget: number): number {
  const { candidates, eager, lazy } = run;
  let spent = 0;
  for (; run.cursor < (1 + eager.length) * candidates.length; run.cursor++) {
    const candidate = candidates[run.cursor % candidates.length] as Candidate;
    if (candidate.failed !== null) continue;
    if (spent >= budget) return spent;
    const test = eager[Math.floor(run.cursor / candidates.length) - 1];
    spent += test === undefined ? place(sim, run, candidate) : measure(sim, run, candidate, test);
  }
  for (const candidate of lazy.length > 0 ? ranked(scoresIn(run)) : []) {
    for (const test of lazy) {
      if (candidate.failed !== null || candidate.values[test] !== null) continue;
      if (spent >= budget) return spent;
      spent += measure(sim, run, candidate, test);
    }
    if (candidate.failed === null) break;
  }
  run.isDone = true;
  return spent;
}

/** The points of a finished run that were not rejected, the best first. */
export const placesFound = (run: QueryRun): Vec3[] => ranked(scoresIn(run)).map(({ position }) => copy(position));

export function resultOf(sim: Simulation, run: QueryRun): QueryResult {
  const scores = scoresIn(run);
  const [winner] = ranked(scores);
  const items = run.candidates.map((candidate) =>
    explainCandidate(sim, run.query.tests ?? [], candidate, scores, winner),
  );
  return { best: winner && copy(winner.position), items };
}
