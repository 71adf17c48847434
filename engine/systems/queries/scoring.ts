// Turns what the tests measured into verdicts, scores and the reasons for them.
import { copy, type Vec3 } from '../../../core/vector.js';
import type { QueryItem, QueryTest } from './definition.js';
import { testKindOf } from './kinds.js';
import type { Simulation } from './scope.js';

/** A generated point, and what is known of it so far. */
export interface Candidate {
  position: Vec3;
  /** What each test measured, or null if it has not been asked. */
  readonly values: (number | boolean | null)[];
  /** The index of the test that it failed, -1 if it cannot be walked to, or null. */
  failed: number | null;
}

export const UNREACHABLE = -1;

const CURVES = { linear: (share: number) => share, square: (share: number) => share * share, root: Math.sqrt };

const labelOf = ({ label, name, type }: QueryTest): string => label ?? name ?? type;

export function passes({ keep, min, max, prefer }: QueryTest, value: number | boolean): boolean {
  if (typeof value === 'boolean') return value === (keep ?? (prefer === undefined || value));
  if (min === undefined && max === undefined) return true;
  return (value >= (min ?? -Infinity) && value <= (max ?? Infinity)) === (keep ?? true);
}

/** Each candidate's share of one test's score: 1 for the best value among them, and 0 for the worst. */
function sharesOf({ prefer, curve = 'linear' }: QueryTest, values: readonly number[]): number[] {
  const merits = values.map((value) =>
    typeof prefer === 'number' ? -Math.abs(value - prefer) : prefer === 'most' ? value : -value,
  );
  const [worst, best] = [Math.min(...merits), Math.max(...merits)];
  return merits.map((merit) => (best - worst < 1e-9 ? 1 : CURVES[curve]((merit - worst) / (best - worst))));
}

export interface Score {
  /** From 0 to 1. */
  total: number;
  /** The weighted share of each test, by its index. */
  readonly parts: number[];
}

/** The scores of the candidates that every test in `scoring` has measured. */
export function scoresOf(
  tests: readonly QueryTest[],
  scoring: readonly number[],
  candidates: readonly Candidate[],
): Map<Candidate, Score> {
  const weightOf = (index: number) => tests[index]?.weight ?? 1;
  const weights = scoring.reduce((sum, index) => sum + weightOf(index), 0);
  const scores = candidates.map((): Score => ({ total: weights > 0 ? 0 : 1, parts: tests.map(() => 0) }));
  for (const index of weights > 0 ? scoring : []) {
    const shares = sharesOf(
      tests[index] as QueryTest,
      candidates.map(({ values }) => Number(values[index])),
    );
    for (let at = 0; at < scores.length; at++) {
      const score = scores[at] as Score;
      const part = ((shares[at] as number) * weightOf(index)) / weights;
      score.total += part;
      score.parts[index] = part;
    }
  }
  return new Map(candidates.map((candidate, at) => [candidate, scores[at] as Score]));
}

function shown(sim: Simulation, test: QueryTest, value: Candidate['values'][number] | undefined): string {
  return typeof value === 'number'
    ? `${Math.round(value * 100) / 100}${testKindOf(sim, test).unit ?? ''}`
    : String(value);
}

function whyRejected(sim: Simulation, test: QueryTest, value: Candidate['values'][number] | undefined): string {
  if (value === null) return `${labelOf(test)} finds no way to it.`;
  const { min, max, keep } = test;
  const range = [min !== undefined && `at least ${min}`, max !== undefined && `at most ${max}`]
    .filter(Boolean)
    .join(' and ');
  const wanted = typeof value === 'boolean' ? `be ${!value}` : `${keep === false ? 'not ' : ''}be ${range}`;
  return `${labelOf(test)} is ${shown(sim, test, value)}, and must ${wanted}.`;
}

function whyOutscored(
  sim: Simulation,
  tests: readonly QueryTest[],
  loser: Candidate,
  own: Score,
  winner: Candidate,
  best: Score,
): string {
  const lost = (index: number) => (best.parts[index] ?? 0) - (own.parts[index] ?? 0);
  const [index] = [...own.parts.keys()].sort((a, b) => lost(b) - lost(a));
  if (index === undefined || own.total >= best.total) return 'It is as good as the best, which came first.';
  const test = tests[index] as QueryTest;
  const values = `${shown(sim, test, loser.values[index])} against ${shown(sim, test, winner.values[index])}`;
  return `It scores ${own.total.toFixed(2)} against ${best.total.toFixed(2)}, chiefly on ${labelOf(test)}: ${values}.`;
}

/** A candidate as the answer shows it. */
export function explainCandidate(
  sim: Simulation,
  tests: readonly QueryTest[],
  candidate: Candidate,
  scores: ReadonlyMap<Candidate, Score>,
  winner: Candidate | undefined,
): QueryItem {
  const { failed, values } = candidate;
  const position = copy(candidate.position);
  if (failed === UNREACHABLE) return { position, score: 0, rejectedBy: 'reachable', why: 'It cannot be walked to.' };
  if (failed !== null) {
    const test = tests[failed] as QueryTest;
    return { position, score: 0, rejectedBy: labelOf(test), why: whyRejected(sim, test, values[failed]) };
  }
  const own = scores.get(candidate) as Score;
  const why =
    winner === undefined || winner === candidate
      ? 'It has the best score of those that pass every test.'
      : whyOutscored(sim, tests, candidate, own, winner, scores.get(winner) as Score);
  return { position, score: own.total, rejectedBy: null, why };
}
