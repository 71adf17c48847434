import type { Vec3 } from '../core/vector.js';
import type { Body } from './space.js';

// V8 gives every { x, y, z } literal one layout. Once any of them holds something that is not a number, as a schema's
// does, each number written to any of them is a new allocation. A constructor's objects have a layout of their own.
function OwnVector(this: Vec3, { x, y, z }: Vec3): void {
  this.x = x;
  this.y = y;
  this.z = z;
}
OwnVector.prototype = Object.prototype;

const own = (vector: Vec3): Vec3 => Reflect.construct(OwnVector, [vector]);

export const takePosition = (body: Body): Vec3 => Object.assign(body, { position: own(body.position) }).position;

/** Swaps a body's vectors for equal plain objects that can be written on every tick without allocating. */
export function takeVectors(body: Body): void {
  Object.assign(body, { position: own(body.position), facing: own(body.facing) });
}
