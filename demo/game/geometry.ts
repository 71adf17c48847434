import type { Box, Vec3 } from 'gloam';

export const at = (x: number, z: number): Vec3 => ({ x, y: 0, z });
export const gap = (a: Vec3, b: Vec3): number => Math.hypot(a.x - b.x, a.z - b.z);
export const middle = ({ min, max }: Box): Vec3 => at((min.x + max.x) / 2, (min.z + max.z) / 2);
export const along = (from: Vec3, way: Vec3, metres: number): Vec3 =>
  at(from.x + way.x * metres, from.z + way.z * metres);

export const holds = ({ min, max }: Box, { x, z }: Vec3, margin = 0): boolean =>
  x >= min.x - margin && x <= max.x + margin && z >= min.z - margin && z <= max.z + margin;

/** A unit vector, or undefined if the two are one point. */
export function towards(from: Vec3, to: Vec3): Vec3 | undefined {
  const length = gap(from, to);
  return length > 1e-6 ? at((to.x - from.x) / length, (to.z - from.z) / length) : undefined;
}

export function nearest<Thing extends { readonly position: Vec3 }>(
  things: readonly Thing[],
  to: Vec3,
  within = Infinity,
): Thing | undefined {
  let best: Thing | undefined;
  let least = within;
  for (const thing of things) {
    const metres = gap(thing.position, to);
    if (metres <= least) [best, least] = [thing, metres];
  }
  return best;
}
