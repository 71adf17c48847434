/** Metres, with y up. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** Aligned with the axes. Its faces count as inside. */
export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

export const copy = ({ x, y, z }: Vec3): Vec3 => ({ x, y, z });
export const add = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
export const subtract = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
export const scale = (a: Vec3, by: number): Vec3 => ({ x: a.x * by, y: a.y * by, z: a.z * by });
export const raised = ({ x, y, z }: Vec3, metres: number): Vec3 => ({ x, y: y + metres, z });
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const distance = (a: Vec3, b: Vec3): number => Math.sqrt(distanceSquared(a, b));
export const centre = ({ min, max }: Box): Vec3 => scale(add(min, max), 0.5);

/**
 * For hot loops, which should read their vectors' fields themselves. `distanceSquared` sees vectors of so many layouts
 * that V8 reads them the slow way.
 */
export const squaredLength = (x: number, y: number, z: number): number => x * x + y * y + z * z;

export function distanceSquared(a: Vec3, b: Vec3): number {
  return squaredLength(a.x - b.x, a.y - b.y, a.z - b.z);
}

export function overwrite(target: Vec3, { x, y, z }: Vec3): void {
  target.x = x;
  target.y = y;
  target.z = z;
}

/** Undefined for a vector with no length. */
export function normalize(a: Vec3): Vec3 | undefined {
  const length = Math.sqrt(dot(a, a));
  return length > 1e-9 ? { x: a.x / length, y: a.y / length, z: a.z / length } : undefined;
}

export function contains({ min, max }: Box, { x, y, z }: Vec3): boolean {
  return x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z;
}
