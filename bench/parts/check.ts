// The model checker beside xstate/graph's getAdjacencyMap, on the same 50,000 states, and alone on ten times as many.
import { type AnyStateMachine, assign, setup } from 'xstate';
import { getAdjacencyMap } from 'xstate/graph';
import { singleProblem } from '../../tools/check/problem.js';
import { solve } from '../../tools/check/search/solve.js';
import { cpuMs, liveBytes } from '../measure.js';
import { shareOfTransitions } from './xstate-share.js';

export interface SearchCost {
  readonly states: number;
  readonly cpuMs: number;
  /** Live memory at the end of the search, while all that it built is still held. */
  readonly heapMb: number;
}

export interface MachineFigures {
  readonly getAdjacencyMap: SearchCost;
  readonly checker: SearchCost;
  /** With an `alwaysReachable` property, for which the checker also keeps every edge. */
  readonly checkerWithEdges: SearchCost;
  readonly ratios: {
    /** The peer's time over the slower check's. The target is 2 or more, or else an `xstateShare` of 0.8. */
    readonly speed: number;
    /** The share of the check's time, with edges, that is inside xstate's own transitions. */
    readonly xstateShare: number;
    /** The larger check's memory over the peer's. The target is 0.2 or less. */
    readonly memory: number;
    /** The check with edges at ten times the states, over the same at 50,000. The work grows by 10. */
    readonly timeAtTenfold: number;
    readonly memoryAtTenfold: number;
  };
}

export interface CheckFigures {
  /** Each step reads one field of the context, so the checker asks xstate once for each value of that field. */
  readonly walker: MachineFigures;
  /** The checker's worst case: each step that assigns reads the whole context, so none of them recurs. */
  readonly drifter: MachineFigures;
}

interface Cell {
  readonly x: number;
  readonly z: number;
}

const SIDE = 100;
const STANCES = ['stand', 'crouch', 'crawl', 'climb', 'swim'];
const events = [{ type: 'EAST' }, { type: 'NORTH' }, { type: 'STANCE' }];

/** Five stances in each of `width` × 100 cells. With `drifts`, a stride is longer on one line of cells. */
function createRoamer(width: number, drifts: boolean): AnyStateMachine {
  const east = (cell: Cell) => (cell.x + (drifts && cell.z === 1 ? 2 : 1)) % width;
  const north = (cell: Cell) => (cell.z + (drifts && cell.x === 1 ? 2 : 1)) % SIDE;
  return setup({ types: { context: {} as Cell } }).createMachine({
    context: { x: 0, z: 0 },
    initial: 'stand',
    on: {
      EAST: { actions: assign({ x: ({ context }) => east(context) }) },
      NORTH: { actions: assign({ z: ({ context }) => north(context) }) },
    },
    states: Object.fromEntries(STANCES.map((name, i) => [name, { on: { STANCE: STANCES[(i + 1) % STANCES.length] } }])),
  });
}

type Search = (weigh: () => void) => number;

/** A search calls `weigh` at its fullest, and returns its count of states. The time spent weighing is left out. */
function cost(search: Search): SearchCost {
  const before = liveBytes();
  const started = cpuMs();
  let spent = { cpuMs: 0, heapMb: 0 };
  const states = search(() => {
    spent = { cpuMs: cpuMs() - started, heapMb: (liveBytes() - before) / 2 ** 20 };
  });
  return { states, ...spent };
}

const peer =
  (machine: AnyStateMachine): Search =>
  (weigh) => {
    const map = getAdjacencyMap(machine, { events });
    weigh();
    return Object.keys(map).length;
  };

// `checkMachine` is `solve` without the call to `weigh`.
const checker =
  (machine: AnyStateMachine, properties: object): Search =>
  (weigh) =>
    solve(singleProblem(machine, { events, maxStates: 1_000_000, ...properties }), weigh).states;

/** Takes turns, and keeps each side's quickest round. */
async function benchMachine(drifts: boolean, rounds: number): Promise<MachineFigures> {
  const [machine, larger] = [createRoamer(SIDE, drifts), createRoamer(10 * SIDE, drifts)];
  const invariants = { inside: ({ context }: { context: Cell }) => context.z < SIDE };
  const alwaysReachable = { home: ({ context }: { context: Cell }) => context.x === 0 };
  const full = checker(machine, { invariants, alwaysReachable });
  const searches = [peer(machine), checker(machine, { invariants }), full];
  const results = Array.from({ length: rounds }, () => searches.map(cost));
  const quickest = (side: number): SearchCost =>
    results.map((round) => round[side] as SearchCost).reduce((a, b) => (b.cpuMs < a.cpuMs ? b : a));
  const [theirs, ours, withEdges] = [quickest(0), quickest(1), quickest(2)];
  const tenfold = cost(checker(larger, { invariants, alwaysReachable }));
  if ([ours.states, withEdges.states, tenfold.states / 10].some((states) => states !== theirs.states))
    throw new Error('The searches found different numbers of states.');
  return {
    getAdjacencyMap: theirs,
    checker: ours,
    checkerWithEdges: withEdges,
    ratios: {
      speed: theirs.cpuMs / Math.max(ours.cpuMs, withEdges.cpuMs),
      xstateShare: await shareOfTransitions(() => full(() => {})),
      memory: withEdges.heapMb / theirs.heapMb,
      timeAtTenfold: tenfold.cpuMs / withEdges.cpuMs,
      memoryAtTenfold: tenfold.heapMb / withEdges.heapMb,
    },
  };
}

export async function benchCheck(rounds = 3): Promise<CheckFigures> {
  return { walker: await benchMachine(false, rounds), drifter: await benchMachine(true, rounds) };
}
