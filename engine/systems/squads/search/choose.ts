// Where a searcher goes next: the likeliest place, for the walk that it takes, that no other has.

import { distance, type Vec3 } from '../../../../core/vector.js';
import { isSameStorey } from '../../../space/distances.js';
import type { AgentEnvironment } from '../../agents/index.js';
import type { Simulation } from '../scope.js';
import { areNear, positionOf, spacingOf, walkTo } from './map.js';
import { chancesOf, reachAt, type Search, type Searcher, sum } from './state.js';

/** Metres that a goal keeps from those of the others, and from every earlier one. */
const FROM_OTHERS = 4;
const FROM_EARLIER = 2.5;
/** In cell widths: a searcher who gets to a place sees to all within this. */
const PATCH = 2;
/** Metres that could be walked in the time that it takes to stop and look. */
const STOPPING = 5;
/** Searchers make for where the target may be by the time that they get there. */
const AHEAD_MS = 3000;
/** Of the best-looking places, this many have the walk to them measured. */
const SHORTLIST = 6;
const MOST_CANDIDATES = 120;

export interface Choice {
  readonly cell: number;
  readonly percent: number;
}

function spotAllowance({ compiled }: AgentEnvironment<Simulation>, { thoroughness }: Search): number {
  return Math.round(compiled.archetype.search.hidingSpots * compiled.variant.hidingSpots * thoroughness);
}

/** Undefined if nothing is left that this searcher could see to. */
export function chooseGoal(env: AgentEnvironment<Simulation>, search: Search, searcher: Searcher): Choice | undefined {
  const { sim, agent, nowMs } = env;
  const { map, taken, party } = search;
  const chances = chancesOf(search, reachAt(search, nowMs + AHEAD_MS));
  const chanceAt = (cell: number) => chances[cell] as number;
  const spots = new Set(map.spots.map(({ cell }) => cell));
  // Two cells on either side of a wall are near in a line, but seldom at the same walk from the origin.
  const isWithin = (metres: number, a: number, b: number) =>
    Math.abs(walkTo(map, a) - walkTo(map, b)) <= 1.5 * metres && areNear(map, a, b, metres);

  const claimed = party.flatMap(({ id, goal }) => (id === agent.id || goal === null ? [] : goal));
  const mayCheckSpots = searcher.spotsChecked < spotAllowance(env, search);
  const isFree = (cell: number) =>
    spots.has(cell)
      ? mayCheckSpots && !claimed.includes(cell)
      : !claimed.some((other) => isWithin(FROM_OTHERS, cell, other)) &&
        !taken.some((other) => areNear(map, cell, other, FROM_EARLIER));
  const free = [...chances.keys()].filter((cell) => chanceAt(cell) > 0 && isFree(cell));
  const stride = Math.ceil(free.length / MOST_CANDIDATES);

  const patch = PATCH * spacingOf(map) + 0.1;
  const open = [...chances.keys()].filter((cell) => chanceAt(cell) > 0 && !spots.has(cell));
  function gainAt(cell: number): number {
    if (spots.has(cell)) return chanceAt(cell);
    let gain = chanceAt(cell);
    for (const other of open) if (isWithin(patch, cell, other)) gain += chanceAt(other) / 2;
    return gain;
  }

  // The way to another storey is much longer than the line to it.
  const guess = (place: Vec3) =>
    distance(agent.position, place) * (isSameStorey(sim.space, agent.position, place) ? 1 : 2);
  const [best] = free
    .filter((cell, index) => index % stride === 0 || spots.has(cell))
    .map((cell) => ({ cell, gain: gainAt(cell), metres: guess(positionOf(map, cell)) }))
    .sort(byWorth)
    .slice(0, SHORTLIST)
    .map((goal) => ({
      ...goal,
      metres: sim.space.walkingDistance(agent.position, positionOf(map, goal.cell), agent),
    }))
    .filter(({ metres }) => metres < Infinity)
    .sort(byWorth);
  return best && { cell: best.cell, percent: Math.min(100, Math.round((100 * best.gain) / sum(chances))) };
}

function byWorth(a: { gain: number; metres: number }, b: { gain: number; metres: number }): number {
  return b.gain / (b.metres + STOPPING) - a.gain / (a.metres + STOPPING);
}
