import type { Vec3 } from 'gloam';
import { createPerceptionMemory, perceptionEvents, type Sensation } from 'gloam/streams';
import { defer, fromEvent, interval, map, merge, startWith, withLatestFrom } from 'rxjs';

/** Metres. The guard stands at the origin, and its lamp lights this far. */
export const LAMP_RANGE = 5;
const GUARD: Vec3 = { x: 0, y: 0, z: 0 };

function sense(location: Vec3 | null): Sensation[] {
  const metres = location ? Math.hypot(location.x, location.z) : Infinity;
  if (!location || metres > LAMP_RANGE) return [];
  return [{ sense: 'sight', source: 'you', strength: 1 - metres / (1.5 * LAMP_RANGE), location }];
}

/** Ten times a second the guard looks at the pointer. `perceptionEvents` passes on only what has changed. */
export function guardEvents(yard: SVGSVGElement) {
  const pointer$ = merge(
    fromEvent<PointerEvent>(yard, 'pointermove').pipe(
      map(({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(yard.getScreenCTM()?.inverse())),
      map(({ x, y }) => ({ x, y: 0, z: y })),
    ),
    fromEvent(yard, 'pointerleave').pipe(map(() => null)),
  ).pipe(startWith(null));

  return defer(() =>
    interval(100).pipe(
      withLatestFrom(pointer$),
      map(([, pointer]) => ({ nowMs: performance.now(), position: GUARD, sensations: sense(pointer) })),
      perceptionEvents(createPerceptionMemory()),
    ),
  );
}
