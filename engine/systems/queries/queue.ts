// The queries that systems ask. They share a budget of work for each tick, and are served in the order of asking.

import { GloamError, messageOf } from '../../../core/errors.js';
import { lookUp, unknownName } from '../../../core/names.js';
import type { Vec3 } from '../../../core/vector.js';
import { resolveContexts } from './contexts.js';
import type { Contexts, QueryGenerator } from './definition.js';
import { queryKindsOf } from './kinds.js';
import { advanceRun, beginRun, placesFound, type QueryRun, type RunOptions } from './run.js';
import type { Simulation, Subsystem } from './scope.js';
import { UNREACHABLE } from './scoring.js';

/** How many askers' latest queries are kept, to be explained. */
const MOST_REMEMBERED = 16;
/** An answer that has not been collected by then never will be: its tree was replaced. */
const ANSWER_KEPT_MS = 30_000;

/** One asking of a query from the content. */
export interface AskedQuery {
  readonly asker: string;
  readonly name: string;
  readonly askedMs: number;
  readonly run: QueryRun;
}

interface QueriesSlice {
  nextTicket: number;
  /** Work done in this tick. */
  spent: number;
  waiting: (AskedQuery & { readonly ticket: number })[];
  answers: { readonly ticket: number; readonly place: Vec3 | null; readonly answeredMs: number }[];
  /** Oldest first. */
  latest: AskedQuery[];
}

export interface QueryRequest extends Omit<RunOptions, 'asker'> {
  /** In the content. */
  readonly name: string;
  /** In place of what the systems would say. */
  readonly contexts?: Contexts;
  /** In place of the generator's own. */
  readonly sizes?: Pick<QueryGenerator, 'radius' | 'minRadius'>;
}

/** A game's own generator or test may throw. That is reported, and the query then has no answer. */
function guarded<Result>(sim: Simulation, name: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    const code = error instanceof GloamError && error.code === 'host-failed' ? error.code : 'extension-failed';
    sim.emit({ type: 'error', code, source: `queries.${name}`, message: messageOf(error) });
    return undefined;
  }
}

function begin(
  sim: Simulation,
  asker: string,
  { name, contexts = {}, sizes, bestOnly, draw }: QueryRequest,
): AskedQuery | undefined {
  const written = lookUp(sim.content.queries, name);
  if (written === undefined) throw unknownName('query', name, Object.keys(sim.content.queries));
  const query = sizes ? { ...written, generate: { ...written.generate, ...sizes } } : written;
  const run = guarded(sim, name, () => {
    const fault = queryKindsOf(sim.systems).generators[query.generate.type]?.check?.(query.generate);
    if (fault !== undefined) throw new GloamError('limit-exceeded', `At this size, its generator ${fault}`);
    const places = resolveContexts(sim, query, sim.find(asker), contexts, (context) => {
      throw new GloamError('unknown-name', `It reads the context "${context}", which ${asker} does not have.`);
    });
    return beginRun(sim, query, places, { bestOnly, draw, asker: sim.find(asker) });
  });
  return run && { asker, name, askedMs: sim.state.timeMs, run };
}

function remember(slice: QueriesSlice, { asker, name, askedMs, run }: AskedQuery): void {
  const others = slice.latest.filter((other) => other.asker !== asker);
  slice.latest = [...others, { asker, name, askedMs, run }].slice(-MOST_REMEMBERED);
}

function serve(sim: Simulation, slice: QueriesSlice): void {
  const budget = sim.content.queryWorkPerTick;
  for (let next = slice.waiting[0]; next !== undefined && slice.spent < budget; next = slice.waiting[0]) {
    const { run, ticket, name } = next;
    const spent = guarded(sim, name, () => advanceRun(sim, run, budget - slice.spent));
    slice.spent += spent ?? 0;
    if (spent !== undefined && !run.isDone) return;
    slice.waiting.shift();
    slice.answers.push({ ticket, place: (run.isDone && placesFound(run)[0]) || null, answeredMs: sim.state.timeMs });
    if (run.isDone) remember(slice, next);
  }
}

/** Asks for the best place, and returns a ticket for `pollQuery`. While the budget lasts, the answer is ready at once. */
export function startQuery(sim: Simulation, asker: string, request: Omit<QueryRequest, 'bestOnly'>): number {
  const slice = sim.slice(queriesSubsystem);
  const asked = begin(sim, asker, { bestOnly: true, ...request });
  const ticket = slice.nextTicket++;
  if (asked !== undefined) slice.waiting.push({ ticket, ...asked });
  serve(sim, slice);
  return ticket;
}

/** Undefined while the query is under way. Then, once, its best place, or null if it has none. */
export function pollQuery(sim: Simulation, ticket: number): Vec3 | null | undefined {
  const { answers, waiting } = sim.slice(queriesSubsystem);
  const at = answers.findIndex((answer) => answer.ticket === ticket);
  if (at >= 0) return answers.splice(at, 1)[0]?.place ?? null;
  return waiting.some((asked) => asked.ticket === ticket) ? undefined : null;
}

export function cancelQuery(sim: Simulation, ticket: number | undefined): void {
  if (ticket === undefined) return;
  const slice = sim.slice(queriesSubsystem);
  slice.waiting = slice.waiting.filter((asked) => asked.ticket !== ticket);
  slice.answers = slice.answers.filter((answer) => answer.ticket !== ticket);
}

/**
 * Every place that passes, the best first, at once. Its work counts against the tick's budget, but does not wait for it.
 * With `bestOnly`, only the first is sure to have passed.
 */
export function answerQuery(
  sim: Simulation,
  asker: string,
  request: QueryRequest,
): { places: Vec3[]; unreachable: number } {
  const slice = sim.slice(queriesSubsystem);
  const asked = begin(sim, asker, request);
  slice.spent += (asked && guarded(sim, asked.name, () => advanceRun(sim, asked.run, Infinity))) ?? 0;
  if (!asked?.run.isDone) return { places: [], unreachable: 0 };
  remember(slice, asked);
  const unreachable = asked.run.candidates.filter(({ failed }) => failed === UNREACHABLE).length;
  return { places: placesFound(asked.run), unreachable };
}

export const latestQueryOf = (sim: Simulation, asker: string): AskedQuery | undefined =>
  sim.slice(queriesSubsystem).latest.find((asked) => asked.asker === asker);

/** Drops what is kept for an asker that has left the world. */
export function forgetQueries(sim: Simulation, asker: string): void {
  const slice = sim.slice(queriesSubsystem);
  slice.waiting = slice.waiting.filter((asked) => asked.asker !== asker);
  slice.latest = slice.latest.filter((asked) => asked.asker !== asker);
}

export const queriesSubsystem: Subsystem<QueriesSlice> = {
  key: 'queries',
  phase: 'sense',
  init: () => ({ nextTicket: 1, spent: 0, waiting: [], answers: [], latest: [] }),
  step(slice, sim) {
    slice.spent = 0;
    const [oldest] = slice.answers;
    if (oldest !== undefined && sim.state.timeMs - oldest.answeredMs > ANSWER_KEPT_MS) slice.answers.shift();
    serve(sim, slice);
  },
  on: { 'level.changed': (_, slice) => void Object.assign(slice, { waiting: [], answers: [], latest: [] }) },
};
