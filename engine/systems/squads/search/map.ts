// The ground of a search: a lattice of places, grown from the last known place one walkable step at a time. Each cell
// knows the cell that it was reached from, so the map is a tree of the ways that the target may have gone.

import { memoize } from '../../../../core/memo.js';
import { distance, dot, normalize, squaredLength, subtract, type Vec3 } from '../../../../core/vector.js';
import { isShortWalk } from '../../../space/distances.js';
import type { Space, Wayfarer } from '../../../space/space.js';

/** Metres between cells. At this spacing the lattice finds a doorway or a corridor 1 m wide. */
const SPACING = 1.5;
/** A wider search has wider cells, so as to have no more than this many from its centre to its edge. */
const MOST_ACROSS = 13;
const MOST_CELLS = 700;
/** In cell widths: how far a point of the lattice may be moved to find floor, and the longest walk between two cells. */
const SNAP = 0.75;
const LONGEST_STEP = 2.4;
/** Metres of height within which two places in one column are the same cell. */
const SAME_FLOOR = 1.2;
/** Metres. The target's heading says which way it began, and nothing about later turns. */
const HEADING_HOLDS = 6;
/** Metres from which a hiding spot can be looked into. */
export const PEER_RANGE = 1.5;
/** A hiding spot is as likely as this many cells of open floor. */
const SPOT_WEIGHT = 12;
/** The doubt of a cell that nobody has looked at. */
export const UNSEEN = 100;

// biome-ignore format: straight steps come first, so that the tree does not zigzag
const STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]].map(([east = 0, south = 0]) => ({ east, south }));

/** Columns of whole numbers, with one entry for each cell, which keeps a save small and exact. Cell 0 is the origin. */
export interface SearchMap {
  readonly origin: Vec3;
  readonly radius: number;
  /** A unit vector, or null if the target was not seen to move. */
  readonly heading: Vec3 | null;
  /** Decimetres from the origin. */
  readonly x: number[];
  readonly y: number[];
  readonly z: number[];
  /** The cell that it was reached from, which always comes before it. -1 for the origin. */
  readonly parent: number[];
  /** Decimetres by foot from the origin. */
  readonly walk: number[];
  /** How likely the target was to make for it, before anyone looked. */
  readonly weight: number[];
  /** From `UNSEEN` down to 0, for a cell that is known to be empty. */
  readonly doubt: number[];
  /** The cells that stand for the inside of a hiding spot. Their position is where one stands to look in. */
  readonly spots: { readonly id: string; readonly cell: number }[];
  /** Cells from which the ground goes on, out of the area. */
  readonly rim: number[];
  /** How many cells have had their neighbours found. */
  grown: number;
}

/** What the map is grown over. */
export interface Ground {
  readonly space: Space;
  /** The map holds only places that this searcher can get to. */
  readonly walker: Wayfarer;
  readonly hidingSpots: readonly { readonly id: string; readonly position: Vec3 }[];
  readonly links: readonly { readonly from: Vec3; readonly to: Vec3 }[];
}

export const sizeOf = (map: SearchMap): number => map.parent.length;
export const isGrown = (map: SearchMap): boolean => map.grown >= sizeOf(map);
export const walkTo = (map: SearchMap, cell: number): number => (map.walk[cell] as number) / 10;
export const spotAt = (map: SearchMap, cell: number): string | null =>
  map.spots.find((spot) => spot.cell === cell)?.id ?? null;

export const positionOf = ({ origin, x, y, z }: SearchMap, cell: number): Vec3 => ({
  x: origin.x + (x[cell] as number) / 10,
  y: origin.y + (y[cell] as number) / 10,
  z: origin.z + (z[cell] as number) / 10,
});

/** Whether two cells are at most this far apart in a straight line. */
export function areNear({ x, y, z }: SearchMap, a: number, b: number, metres: number): boolean {
  const gap = (axis: readonly number[]) => (axis[a] as number) - (axis[b] as number);
  return squaredLength(gap(x), gap(y), gap(z)) <= 100 * metres * metres;
}

/** Metres, in whole decimetres. */
export const spacingOf = ({ radius }: SearchMap): number =>
  Math.max(SPACING, Math.round((10 * radius) / MOST_ACROSS) / 10);

/** From 0.25 straight behind the target to 1.75 straight ahead of it. */
function biasOf(map: SearchMap, cell: number): number {
  let early = cell;
  while (walkTo(map, early) > HEADING_HOLDS && (map.parent[early] as number) > 0) early = map.parent[early] as number;
  const way = normalize(subtract(positionOf(map, early), map.origin));
  return map.heading === null || way === undefined ? 1 : 1 + 0.75 * dot(way, map.heading);
}

function addCell(map: SearchMap, place: Vec3, parent: number, metres: number, worth = 1): number {
  const cell = sizeOf(map);
  const { x, y, z } = subtract(place, map.origin);
  map.x.push(Math.round(10 * x) + 0);
  map.y.push(Math.round(10 * y) + 0);
  map.z.push(Math.round(10 * z) + 0);
  map.parent.push(parent);
  map.walk.push(Math.round(10 * metres));
  map.doubt.push(UNSEEN);
  map.weight.push(Math.ceil((20 * worth * biasOf(map, cell)) / (1 + metres / Math.max(1, map.radius))));
  return cell;
}

export function createMap(origin: Vec3, radius: number, heading: Vec3 | null): SearchMap {
  const columns = { x: [], y: [], z: [], parent: [], walk: [], weight: [], doubt: [] };
  const map: SearchMap = { origin, radius, heading, ...columns, spots: [], rim: [], grown: 0 };
  addCell(map, origin, -1, 0);
  return map;
}

const cellsByColumn = memoize((_: SearchMap) => ({ cells: new Map<number, number[]>(), size: 0 }));

/** The column of the lattice that holds a point, given in decimetres from the origin. */
const columnAt = (map: SearchMap, x: number, z: number): number =>
  Math.round(x / (10 * spacingOf(map))) * MOST_CELLS + Math.round(z / (10 * spacingOf(map)));

function isMapped(map: SearchMap, { x, y, z }: Vec3): boolean {
  const index = cellsByColumn(map);
  for (; index.size < sizeOf(map); index.size++) {
    const column = columnAt(map, map.x[index.size] as number, map.z[index.size] as number);
    index.cells.set(column, [...(index.cells.get(column) ?? []), index.size]);
  }
  const { origin } = map;
  const cells = index.cells.get(columnAt(map, Math.round(10 * (x - origin.x)), Math.round(10 * (z - origin.z))));
  const isHere = (cell: number) =>
    Math.abs((map.y[cell] as number) / 10 - (y - origin.y)) < SAME_FLOOR && spotAt(map, cell) === null;
  return cells?.some(isHere) ?? false;
}

const isInArea = (map: SearchMap, place: Vec3, metres: number): boolean =>
  distance(place, map.origin) <= map.radius && isShortWalk(metres, map.radius) && sizeOf(map) < MOST_CELLS;

/** Finds the neighbours of the next cell, and returns how many steps it had to try. */
export function grow(map: SearchMap, { space, walker, hidingSpots, links }: Ground): number {
  const cell = map.grown++;
  if (spotAt(map, cell) !== null) return 0;
  const from = positionOf(map, cell);
  const spacing = spacingOf(map);
  let tried = 0;

  function step(near: Vec3, snap: number, longest: number): { place: Vec3; metres: number } | undefined {
    tried++;
    const place = space.reachablePoint(from, near, snap, walker);
    const metres = place === undefined ? Infinity : space.walkingDistance(from, place, walker);
    return place !== undefined && metres <= longest ? { place, metres: walkTo(map, cell) + metres } : undefined;
  }

  function extend(near: Vec3, longest: number): void {
    if (isMapped(map, near) || (map.rim.at(-1) === cell && distance(near, map.origin) > map.radius)) return;
    const next = step(near, SNAP * spacing, longest);
    if (next === undefined || isMapped(map, next.place)) return;
    if (isInArea(map, next.place, next.metres)) addCell(map, next.place, cell, next.metres);
    else if (map.rim.at(-1) !== cell) map.rim.push(cell);
  }

  const onLattice = (decimetres: number, by: number) => (Math.round(decimetres / (10 * spacing)) + by) * spacing;
  for (const { east, south } of STEPS) {
    const x = map.origin.x + onLattice(map.x[cell] as number, east);
    const z = map.origin.z + onLattice(map.z[cell] as number, south);
    extend({ x, y: from.y, z }, LONGEST_STEP * spacing);
  }
  for (const link of links) {
    const length = distance(link.from, link.to) + LONGEST_STEP * spacing;
    if (distance(from, link.from) <= spacing) extend(link.to, length);
    else if (distance(from, link.to) <= spacing) extend(link.from, length);
  }
  for (const { id, position } of hidingSpots) {
    if (distance(position, from) > spacing + PEER_RANGE || map.spots.some((spot) => spot.id === id)) continue;
    const next = step(position, PEER_RANGE, LONGEST_STEP * spacing);
    if (next !== undefined && isInArea(map, position, next.metres))
      map.spots.push({ id, cell: addCell(map, next.place, cell, next.metres, SPOT_WEIGHT) });
  }
  return tried;
}
