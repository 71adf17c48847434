import { memoize } from '../../../core/memo.js';
import type { GroundPoint } from '../boxes.js';
import { cellAt, centreOf, type Grid } from './grid.js';
import { type SearchResult, searchGrid } from './grid-search.js';
import { isLineClear } from './grid-sight.js';

const MOST_REMEMBERED = 2048;
/** Testing a line's clearance costs about this many scanned cells for each cell that it crosses. */
const SWEEP_WORK = 4;

const searchesOf = memoize((_grid: Grid) => new Map<number, SearchResult>());

/** A remembered search reports the work that it first took, so a budget cannot tell a hit from a miss. */
function rememberedSearch(grid: Grid, start: number, goal: number): SearchResult {
  const known = searchesOf(grid);
  const key = start * grid.solid.length + goal;
  let result = known.get(key);
  if (result === undefined) {
    if (known.size === MOST_REMEMBERED) known.clear();
    result = searchGrid(grid, start, goal);
    known.set(key, result);
  }
  return result;
}

/** The corners after `from` of a smoothed way between two connected points, all in cell widths. */
export function routeOnGrid(
  grid: Grid,
  from: GroundPoint,
  to: GroundPoint,
  clearance: number,
): { corners: GroundPoint[]; work: number } {
  const search = rememberedSearch(grid, cellAt(grid, from.x, from.z), cellAt(grid, to.x, to.z));
  const points = (search.turns ?? []).map((cell) => centreOf(grid, cell));
  points.push({ x: to.x, z: to.z });
  const corners: GroundPoint[] = [];
  let { work } = search;
  let anchor = from;
  for (let i = 1; i < points.length; i++) {
    const { x, z } = points[i] as GroundPoint;
    work += SWEEP_WORK * Math.ceil(Math.abs(x - anchor.x) + Math.abs(z - anchor.z));
    if (isLineClear(grid, anchor.x, anchor.z, x, z, clearance)) continue;
    anchor = points[i - 1] as GroundPoint;
    corners.push(anchor);
  }
  corners.push(to);
  return { corners, work };
}
