// V8 gives objects with the same keys one layout. Once any of them, such as a schema's, has held something other than a
// number under a key, each fraction written there is a new object for the garbage collector to copy. Under a key that
// has held only numbers, and a fraction first, it is written in place.
import { overwrite, type Vec3 } from './vector.js';

/** Returns a maker of plain, empty objects whose layouts no others share. */
export function ownLayout(): () => object {
  function blank(): void {}
  blank.prototype = Object.prototype;
  return () => Reflect.construct(blank, []);
}

const emptyVector = ownLayout();

/** A copy that can be written to without allocating. */
export function writableVector(from?: Vec3): Vec3 {
  const vector = emptyVector() as Vec3;
  vector.x = 0.5;
  vector.y = 0.5;
  vector.z = 0.5;
  if (from !== undefined) overwrite(vector, from);
  return vector;
}
