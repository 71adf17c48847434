import type { Barriers } from './barriers.js';
import { type Crowd, GAIT_LENGTH, HEADING_X, HEADING_Z, PACE, WALKING } from './crowd.js';
import type { Point } from './grid.js';
import type { Neighbours } from './neighbours.js';
import { grown } from './roster.js';
import type { Terrain } from './terrain.js';

/** Metres of overlap that are let be, so that a crowd comes to rest. */
const SLACK = 0.005;
/** Metres a second at which a standing body gives way. */
const GIVE_WAY_SPEED = 2;
/** A push is less than a moving body's own step, so it always gains ground. That is why nothing jams. */
const SHARE_OF_STEP = 0.8;

/** Eases overlapping bodies apart. */
export class Separation {
  /** x and z for each slot. */
  private pushes = new Float64Array(0);
  private isPushed = new Uint8Array(0);
  private pushed = new Int32Array(0);
  private count = 0;

  constructor(
    private readonly crowd: Crowd,
    private readonly terrain: Terrain,
    private readonly barriers: Barriers,
  ) {}

  run(neighbours: Neighbours, seconds: number): void {
    if (neighbours.length === 0) return;
    const total = this.crowd.roster.bodies.length;
    this.pushes = grown(this.pushes, 2 * total);
    this.isPushed = grown(this.isPushed, total);
    this.pushed = grown(this.pushed, total);
    this.gather(neighbours);
    this.apply(seconds);
  }

  private gather({ pairs, length }: Neighbours): void {
    const { radii, gaits, anchored } = this.crowd;
    const { xs, zs } = this.crowd.roster;
    const { pushes, isPushed, pushed } = this;
    let count = 0;
    for (let i = 0; i < length; i += 2) {
      const a = pairs[i] as number;
      const b = pairs[i + 1] as number;
      let dx = (xs[b] as number) - (xs[a] as number);
      let dz = (zs[b] as number) - (zs[a] as number);
      const reach = (radii[a] as number) + (radii[b] as number) - SLACK;
      const squared = dx * dx + dz * dz;
      if (squared >= reach * reach || (radii[a] as number) < 0 || (radii[b] as number) < 0 || reach < 0) continue;
      const share = (reach + SLACK - Math.sqrt(squared)) / 2;
      if (squared < 1e-12) {
        // On the very same spot, each pair parts along a line of its own.
        dx = ((a * 7 + b * 13) % 17) - 8.5;
        dz = ((a * 11 + b * 5) % 19) - 9;
      }
      const scale = 1 / Math.sqrt(dx * dx + dz * dz);
      for (let end = 0; end < 2; end++) {
        const slot = end === 0 ? a : b;
        if (anchored[slot]) continue;
        const other = a + b - slot;
        let x = end === 0 ? -dx * scale : dx * scale;
        let z = end === 0 ? -dz * scale : dz * scale;
        // A mover steps round what is ahead of it. One who stands steps out of a mover's way, and is not swept along.
        const moves = (gaits[slot * GAIT_LENGTH + PACE] as number) > 0;
        const row = (moves ? slot : other) * GAIT_LENGTH;
        if ((gaits[row + PACE] as number) > 0) {
          const headingX = gaits[row + HEADING_X] as number;
          const headingZ = gaits[row + HEADING_Z] as number;
          const along = x * headingX + z * headingZ;
          if (moves ? along < 0 : along > 0) {
            const aside = z * headingX - x * headingZ;
            const sidestep = (aside > 0 || (aside === 0 && moves) ? 1 : -1) * Math.abs(along);
            const dropped = moves ? along / 2 : along;
            x -= headingX * dropped + headingZ * sidestep;
            z -= headingZ * dropped - headingX * sidestep;
          }
        }
        if (!isPushed[slot]) pushed[count++] = slot;
        isPushed[slot] = 1;
        (pushes[2 * slot] as number) += x * share;
        (pushes[2 * slot + 1] as number) += z * share;
      }
    }
    this.count = count;
  }

  private apply(seconds: number): void {
    const { radii, gaits, activities, positions } = this.crowd;
    const { xs, zs } = this.crowd.roster;
    const { pushes, terrain, barriers } = this;
    const isFree = terrain.isEmpty() && barriers.steering.length === 0;
    for (let i = 0; i < this.count; i++) {
      const slot = this.pushed[i] as number;
      const x = pushes[2 * slot] as number;
      const z = pushes[2 * slot + 1] as number;
      pushes[2 * slot] = 0;
      pushes[2 * slot + 1] = 0;
      this.isPushed[slot] = 0;
      const pace = gaits[slot * GAIT_LENGTH + PACE] as number;
      const most = (pace > 0 ? pace * SHARE_OF_STEP : GIVE_WAY_SPEED) * seconds;
      const length = Math.sqrt(x * x + z * z);
      const scale = length > most ? most / length : 1;
      const position = positions[slot] as Point;
      if (isFree) {
        position.x = (xs[slot] as number) + x * scale;
        position.z = (zs[slot] as number) + z * scale;
      } else {
        const boxes = (activities[slot] as number) >= WALKING ? barriers.paths : barriers.steering;
        terrain.slide(position, x * scale, z * scale, radii[slot] as number, boxes);
      }
      xs[slot] = position.x;
      zs[slot] = position.z;
    }
  }
}
