import { squaredLength, type Vec3 } from '../../../core/vector.js';
import type { Body, Crowd } from '../space.js';
import { grown } from './poses.js';
import type { Roster } from './roster.js';

/** Measures from the roster's arrays of positions. */
export class RosterCrowd implements Crowd {
  readonly nearest: Int32Array;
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
        const gap = squaredLength(dx, dy, dz);
        if (gap >= least) continue;
        least = gap;
        best = place;
      }
      nearest[index] = best;
      gaps[index] = least;
    }
  }
}
