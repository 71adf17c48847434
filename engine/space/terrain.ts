import { type Box, copy, distance, type Vec3 } from '../../core/vector.js';

/** Metres. The radius that a path is made for when no body is named. */
export const DEFAULT_RADIUS = 0.35;

/** Whoever a route is for. Every `Body` is one. */
export interface Traveller {
  readonly radius: number;
  /** For links that only some may use. */
  readonly archetype?: string | undefined;
  readonly doorKeys?: readonly string[] | undefined;
  /** Metres a second, by which a link's time is weighed against a walk. */
  readonly speed?: number | undefined;
}

/** The two ends of a route, moved to where a body can stand. */
export interface Ends {
  readonly start: Vec3;
  readonly goal: Vec3;
}

/** The end of one straight leg of a route. */
export interface Corner extends Vec3 {
  /** The index, among the world's links, of the one that this leg crosses. Only the `Router` sets it. */
  readonly link?: number;
}

export interface SearchProgress {
  /** All that the search has done so far. One unit is about the cost of scanning one cell of a grid. */
  readonly work: number;
  /** True if the search stopped at its limit, and must be called again. */
  readonly unfinished?: boolean;
  /** The corners after the start. Undefined if there is no way, or none yet. */
  readonly corners: readonly Corner[] | undefined;
}

/**
 * Searches until it has an answer or its total work has reached `workLimit`. A search that is always short may ignore
 * the limit. After a load it is begun again and run to its saved `work`, so neither its answer nor its work may depend
 * on how it was sliced, on a cache, or on other searches made meanwhile.
 */
export type RouteSearch = (workLimit: number) => SearchProgress;

/**
 * The shape of a built-in host's level, which is all that differs between built-in hosts. Points are in metres, with
 * y up. Every answer counts the barriers that the terrain was made with. A terrain keeps no vector that it is given.
 */
export interface Terrain {
  /** True if height changes nothing: every y is a floor, a body keeps its y, and walls, barriers and bodies have no top. */
  readonly isFlat: boolean;
  /**
   * Whether a body that comes to this point by a step of `metres` keeps its y, and touches no wall and no barrier that
   * blocks paths. It is asked for most walkers on every tick, so it may say no wherever it cannot tell at once.
   */
  isInOpen(point: Vec3, radius: number, metres: number): boolean;

  /** Whether someone standing at one point sees someone standing at the other. The same both ways. */
  lineOfSight(from: Vec3, to: Vec3): boolean;
  /** Whether a ray between exactly these points meets nothing. The same both ways. */
  isClear(from: Vec3, to: Vec3): boolean;
  /** The metres that a sound travels to each listener, or Infinity past `range`. Valid until the next call. */
  sound(from: Vec3, range: number): (listener: Vec3) => number;
  /** Undefined in a wall, or over no floor. */
  floorUnder(point: Vec3): Vec3 | undefined;

  /** Whether a body can follow the floor in a straight line from one point, and so end at the other. */
  canWalkStraight(from: Vec3, to: Vec3, radius: number): boolean;
  /** Undefined if there is plainly no way. A goal in a wall is moved to floor within `tolerance` of it. */
  routeEnds(from: Vec3, to: Vec3, traveller: Traveller, tolerance: number): Ends | undefined;
  beginSearch(ends: Ends, traveller: Traveller): RouteSearch;
  isReachable(from: Vec3, to: Vec3): boolean;
  /** The walkable point nearest to `near`, within `radius` of it, that can be reached from `from`. */
  reachablePoint(from: Vec3, near: Vec3, radius: number): Vec3 | undefined;
  /** Whether these would part two places that are joined now. */
  wouldSplit(obstacles: readonly Box[]): boolean;

  /** Moves `position` by as much of (dx, dz) as the walls and the `boxes` on its storey allow. Its y follows the floor. */
  slide(position: Vec3, dx: number, dz: number, radius: number, boxes: readonly Box[]): void;
}

/** The corners of a way for a body of this radius, both ends included. It searches with no budget. */
export function findPathOn(terrain: Terrain, from: Vec3, to: Vec3, radius = DEFAULT_RADIUS): Vec3[] | undefined {
  const ends = terrain.isReachable(from, to) ? terrain.routeEnds(from, to, { radius }, 0) : undefined;
  if (!ends) return undefined;
  if (terrain.canWalkStraight(ends.start, ends.goal, radius)) return [copy(from), copy(to)];
  const between = terrain.beginSearch(ends, { radius })(Infinity).corners?.slice(0, -1);
  return between && [from, ...between, to].map(copy);
}

export function sumOverLegs(path: readonly Vec3[], measure: (from: Vec3, to: Vec3) => number): number {
  let sum = 0;
  for (let i = 1; i < path.length; i++) sum += measure(path[i - 1] as Vec3, path[i] as Vec3);
  return sum;
}

/** Infinity for no path. */
export const pathLength = (path: readonly Vec3[] | undefined): number =>
  path ? sumOverLegs(path, distance) : Infinity;
