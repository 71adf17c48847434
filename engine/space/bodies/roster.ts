import { copy, squaredLength, type Vec3 } from '../../../core/vector.js';
import { type Batch, type Body, heightOf, STANDING_HEIGHT } from '../space.js';
import { Buckets } from './buckets.js';
import { grown, Poses } from './poses.js';

/** Metres. */
const BUCKET_SIZE = 4;
/** Sorting the bodies into buckets costs about as much as looking through them all this many times. */
const SCANS_BEFORE_SORTING = 6;

const FEWEST_SWEPT = 64;

const EVERYONE: Batch = { fromSerial: -Infinity, most: Infinity };

/** Whether a body shares any height with something that stands at `y` and is `height` tall. */
export const isLevelWith = (body: Body, y: number, height: number): boolean =>
  body.position.y < y + height && y < body.position.y + heightOf(body);

/** A space's bodies in order of serial, and the spatial index over them. A body's slot is its index in `bodies`. */
export class Roster extends Poses {
  bodies: Body[] = [];
  private readonly slots = new Map<number, number>();
  private readonly removed = new Set<Body>();
  /** True while `bodies` is out of order, or holds bodies that were removed. */
  private unsettled = false;
  private readonly buckets = new Buckets();
  /** Queries since a body last moved. */
  private scans = 0;
  private found = new Int32Array(0);

  add(body: Body): void {
    this.scans = 0;
    if (this.removed.delete(body)) {
      this.bind(this.bodies.indexOf(body), body);
      return;
    }
    if (body.serial < (this.bodies.at(-1)?.serial ?? -Infinity)) this.unsettled = true;
    this.bind(this.bodies.length, body);
    this.slots.set(body.serial, this.bodies.length);
    this.bodies.push(body);
  }

  /** The body keeps its last pose, as plain vectors. */
  remove(body: Body): void {
    Object.assign(body, { position: copy(body.position), facing: copy(body.facing) });
    this.removed.add(body);
    this.unsettled = true;
    // While the clock is stopped nothing else closes the gaps.
    if (this.removed.size > FEWEST_SWEPT + this.bodies.length / 2) this.settle();
  }

  /** Closes the gaps that removals left, all in one pass. Call it before reading slots. */
  settle(): this {
    if (!this.unsettled) return this;
    this.unsettled = false;
    const { bodies, slots, removed } = this;
    const oldSlots = [...bodies.keys()]
      .filter((slot) => !removed.has(bodies[slot] as Body))
      .sort((a, b) => (bodies[a] as Body).serial - (bodies[b] as Body).serial);
    this.bodies = oldSlots.map((slot) => bodies[slot] as Body);
    this.rearrange(this.bodies, oldSlots);
    for (const { serial } of removed) slots.delete(serial);
    for (const [slot, { serial }] of this.bodies.entries()) slots.set(serial, slot);
    removed.clear();
    this.scans = 0;
    return this;
  }

  /** -1 if there is no such body. */
  slotOf(serial: number): number {
    return this.slots.get(serial) ?? -1;
  }

  /** Call it after changing any position. */
  moved(): void {
    this.scans = 0;
  }

  nearby(position: Vec3, range: number, into: Body[] = [], { fromSerial, most } = EVERYONE): Body[] {
    this.settle();
    let length = 0;
    const count = range >= 0 ? this.findSlots(position, range) : 0;
    for (let i = 0; i < count && length < most; i++) {
      const body = this.bodies[this.found[i] as number] as Body;
      if (body.serial >= fromSerial) into[length++] = body;
    }
    into.length = length;
    return into;
  }

  nearbyOnStorey(position: Vec3, range: number): Body[] {
    return this.nearby(position, range).filter((body) => isLevelWith(body, position.y, STANDING_HEIGHT));
  }

  /** Fills `found` with the slots in range, in rising order, and returns their number. */
  private findSlots({ x, y, z }: Vec3, range: number): number {
    const { xs, ys, zs, buckets } = this;
    const total = this.bodies.length;
    this.found = grown(this.found, total);
    const { found } = this;
    const isInRange = (slot: number) =>
      squaredLength((xs[slot] as number) - x, (ys[slot] as number) - y, (zs[slot] as number) - z) <= range * range;
    const span = Math.ceil((2 * range) / BUCKET_SIZE) + 1;
    let count = 0;
    if (4 * span * span > total || this.scans++ < SCANS_BEFORE_SORTING) {
      for (let slot = 0; slot < total; slot++) if (isInRange(slot)) found[count++] = slot;
      return count;
    }
    if (this.scans === SCANS_BEFORE_SORTING + 1) buckets.fill(xs, zs, total, BUCKET_SIZE);
    const { starts, order } = buckets;
    const left = Math.floor((x - range) / BUCKET_SIZE);
    const top = Math.floor((z - range) / BUCKET_SIZE);
    for (let row = 0; row < span; row++) {
      for (let column = 0; column < span; column++) {
        const bucket = buckets.at(left + column, top + row);
        for (let i = starts[bucket] as number; i < (starts[bucket + 1] as number); i++)
          if (isInRange(order[i] as number)) found[count++] = order[i] as number;
      }
    }
    if (count > 1) found.subarray(0, count).sort();
    return count;
  }
}
