import type { Vec3 } from '../../../core/vector.js';
import type { Body } from '../space.js';
import { grown } from './poses.js';
import type { Roster } from './roster.js';

/** A fixed list of a space's bodies, which can be measured against a few places without reading any body. */
export class Crowd {
  /** For each body, the index of the nearest place, or -1 if there is none. Of equals, it is the first. */
  readonly nearest: Int32Array;
  /** For each body, the square of its distance from that place. */
  readonly gaps: Float64Array;
  private slots = new Int32Array(0);
  /** The roster's list when `slots` was filled. A roster that moves its bodies to other slots has a new list. */
  private slotted: readonly Body[] | undefined;
  private points = new Float64Array(0);

  constructor(
    private readonly roster: Roster,
    private readonly bodies: readonly Body[],
  ) {
    this.nearest = new Int32Array(bodies.length);
    this.gaps = new Float64Array(bodies.length);
  }

  /** Fills `nearest` and `gaps`. Every body must still be in the space. */
  measureTo(places: readonly { readonly position: Vec3 }[]): void {
    const { roster, nearest, gaps } = this;
    if (this.slotted !== roster.settle().bodies)
      this.slots = Int32Array.from(this.bodies, ({ serial }) => roster.slotOf(serial));
    this.slotted = roster.bodies;
    const count = places.length;
    this.points = grown(this.points, 3 * count);
    const { slots, points } = this;
    const { xs, ys, zs } = roster;
    for (let place = 0; place < count; place++) {
      const { position } = places[place] as { position: Vec3 };
      points[3 * place] = position.x;
      points[3 * place + 1] = position.y;
      points[3 * place + 2] = position.z;
    }
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index] as number;
      const x = xs[slot] as number;
      const y = ys[slot] as number;
      const z = zs[slot] as number;
      let best = -1;
      let least = Infinity;
      for (let place = 0; place < count; place++) {
        const dx = (points[3 * place] as number) - x;
        const dy = (points[3 * place + 1] as number) - y;
        const dz = (points[3 * place + 2] as number) - z;
        const gap = dx * dx + dy * dy + dz * dz;
        if (gap >= least) continue;
        least = gap;
        best = place;
      }
      nearest[index] = best;
      gaps[index] = least;
    }
  }
}
