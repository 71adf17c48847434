import * as z from 'zod';
import { checkNumber } from '../../../core/arguments.js';
import { cloneJson } from '../../../core/json.js';
import { arcCosDegrees, clamp } from '../../../core/maths.js';
import { lookUp, unknownName } from '../../../core/names.js';
import {
  add,
  copy,
  distance,
  dot,
  normalize,
  scale,
  squaredLength,
  subtract,
  type Vec3,
} from '../../../core/vector.js';
import { name, nonNegative } from '../../kernel/schema.js';
import { lightAt } from '../places/index.js';
import type { Contexts } from './definition.js';
import { COST, type TestKind } from './kinds.js';

/** Metres above the floor from which a context looks at a point that has a `height`. */
const EYE_HEIGHT = 1.6;
/** A way that keeps this share of the gap that it starts with leads away, and does not pass. */
const LEADS_AWAY = 0.8;
/** Metres: the clearance of a way that leads away. */
const WIDE_CLEARANCE = 1000;

const context = (what: string) => name.describe(`The context ${what}.`);
const placesIn = (contexts: Contexts, context = ''): readonly Vec3[] => lookUp(contexts, context) ?? [];
const first = (contexts: Contexts, context: string | undefined) => placesIn(contexts, context)[0] as Vec3;
const least = (places: readonly Vec3[], measure: (place: Vec3) => number): number =>
  places.reduce((best, place) => Math.min(best, measure(place)), Infinity);

/** Metres to the nearest of them. */
function gapTo(places: readonly Vec3[], { x, y, z }: Vec3): number {
  let nearest = Infinity;
  for (const place of places) nearest = Math.min(nearest, squaredLength(place.x - x, place.y - y, place.z - z));
  return Math.sqrt(nearest);
}

/** The nearest that a path comes to a place. */
function nearestPass(path: readonly Vec3[], place: Vec3): number {
  let nearest = distance(path[0] ?? place, place);
  for (let index = 1; index < path.length; index++) {
    const from = path[index - 1] as Vec3;
    const leg = subtract(path[index] as Vec3, from);
    const share = clamp(dot(subtract(place, from), leg) / (dot(leg, leg) || 1), 0, 1);
    nearest = Math.min(nearest, distance(add(from, scale(leg, share)), place));
  }
  return nearest;
}

const raised = ({ x, y, z }: Vec3, metres: number): Vec3 => ({ x, y: y + metres, z });
const levelDirection = (from: Vec3, to: Vec3) => normalize({ x: to.x - from.x, y: 0, z: to.z - from.z });

/** Where a context is several places, such as the allies, a test takes the nearest, or any that sees. */
export const stockTests: Readonly<Record<string, TestKind>> = {
  distance: {
    shape: {
      from: context('to measure from').default('agent'),
      relativeTo: context('whose own distance is taken away, so that the value is a gain').optional(),
    },
    cost: COST.sum,
    unit: ' m',
    measure(_sim, point, { from, relativeTo }, contexts) {
      const gap = (place: Vec3) => gapTo(placesIn(contexts, from), place);
      return gap(point) - (relativeTo === undefined ? 0 : gap(first(contexts, relativeTo)));
    },
  },
  direction: {
    shape: { from: context('at the corner of the angle').default('agent'), towards: context('that lies at 0°') },
    cost: COST.sum,
    unit: '°',
    measure(_sim, point, { from, towards }, contexts) {
      const corner = first(contexts, from);
      const [ahead, aside] = [levelDirection(corner, first(contexts, towards)), levelDirection(corner, point)];
      return ahead && aside ? arcCosDegrees(clamp(dot(ahead, aside), -1, 1)) : 0;
    },
  },
  height: {
    shape: { from: context('that is at height 0').default('agent') },
    cost: COST.sum,
    unit: ' m',
    measure: (_sim, point, { from }, contexts) => point.y - first(contexts, from).y,
  },
  claimed: {
    shape: {
      of: context('that holds the claims').default('claims'),
      within: nonNegative.default(1.5).describe('Metres.'),
    },
    cost: COST.sum,
    measure: (_sim, point, { of, within = 0 }, contexts) => gapTo(placesIn(contexts, of), point) <= within,
  },
  visibleFrom: {
    shape: {
      of: context('that looks').default('target'),
      height: nonNegative
        .optional()
        .describe('Metres above the point to look at: about 1 for a crouch. By default, someone standing.'),
    },
    cost: COST.ray,
    measure: ({ space }, point, { of, height }, contexts) =>
      placesIn(contexts, of).some(
        (watcher) =>
          (height === undefined ? undefined : space.isClear(raised(watcher, EYE_HEIGHT), raised(point, height))) ??
          space.lineOfSight(watcher, point),
      ),
  },
  light: { shape: {}, cost: 2 * COST.ray, unit: '', measure: (sim, point) => lightAt(sim, point) },
  pathLength: {
    shape: { from: context('to walk from').default('agent') },
    cost: COST.path,
    unit: ' m',
    measure: ({ space }, point, { from }, contexts, asker) =>
      least(placesIn(contexts, from), (place) => space.walkingDistance(place, point, asker)),
  },
  pathClearance: {
    shape: { from: context('to walk from').default('agent'), of: context('to keep away from').default('target') },
    cost: COST.path,
    unit: ' m',
    measure({ space }, point, { from, of }, contexts, asker) {
      const start = first(contexts, from);
      const path = space.findPath(start, point, asker);
      if (path === undefined) return Infinity;
      return least(placesIn(contexts, of), (danger) => {
        const pass = nearestPass(path, danger);
        return pass >= LEADS_AWAY * distance(start, danger) ? WIDE_CLEARANCE : pass;
      });
    },
  },
  custom: {
    shape: { name, of: context('to pass on').optional(), params: z.record(name, z.json()).default({}) },
    cost: 2 * COST.ray,
    measure(sim, point, { name = '', of, params = {} }, contexts) {
      const { queryTests = {} } = sim.extensions;
      const test = lookUp(queryTests, name);
      if (test === undefined) throw unknownName('query test', name, Object.keys(queryTests));
      const value = test({ position: copy(point), of: placesIn(contexts, of).map(copy), params: cloneJson(params) });
      return typeof value === 'boolean' ? value : checkNumber(value, `What the test "${name}" gives`);
    },
  },
};
