import { Buckets } from './buckets.js';
import type { Crowd } from './crowd.js';
import { grown } from './roster.js';
import type { Body } from './space.js';

export interface SavedNeighbours {
  readonly dueInMs: number;
  /** Serials, two by two. */
  readonly pairs: readonly number[];
}

/** A small crowd is scanned on every tick. A larger one waits this long for each body, up to a limit. */
const MS_PER_BODY = 0.02;
const LONGEST_WAIT_MS = 200;
/** Metres. Bodies this near to touching may touch before the next scan. */
const MARGIN = 0.2;
/** However many stand on one spot, each is compared with only this many from a bucket. */
const MOST_COMPARED = 12;

/** The pairs of bodies that may be touching. They outlive a tick, so they are saved. */
export class Neighbours {
  /** Slots, two by two. */
  pairs = new Int32Array(0);
  length = 0;
  private dueInMs: number;
  private readonly buckets = new Buckets();
  /** The roster's bodies and layout when the slots were taken. */
  private bodies: readonly Body[];
  private layout: number;

  constructor(
    private readonly crowd: Crowd,
    saved: SavedNeighbours = { dueInMs: 0, pairs: [] },
  ) {
    this.dueInMs = saved.dueInMs;
    this.bodies = crowd.roster.bodies;
    this.layout = crowd.roster.layout;
    this.adopt(saved.pairs);
  }

  update(elapsedMs: number): void {
    if (this.dueInMs > 0) this.follow();
    else {
      this.scan();
      this.dueInMs = Math.min(LONGEST_WAIT_MS, Math.floor(this.bodies.length * MS_PER_BODY));
    }
    this.dueInMs = Math.max(0, this.dueInMs - elapsedMs);
  }

  save(): SavedNeighbours {
    this.follow();
    return { dueInMs: this.dueInMs, pairs: this.dueInMs > 0 ? this.serials() : [] };
  }

  private serials(): number[] {
    return Array.from(this.pairs.subarray(0, this.length), (slot) => (this.bodies[slot] as Body).serial);
  }

  private follow(): void {
    const { roster } = this.crowd;
    roster.settle();
    if (this.layout !== roster.layout) this.adopt(this.serials());
  }

  private adopt(serials: readonly number[]): void {
    const { roster } = this.crowd;
    this.clear();
    for (let i = 0; i + 1 < serials.length; i += 2) {
      const a = roster.slotOf(serials[i] as number);
      const b = roster.slotOf(serials[i + 1] as number);
      if (a >= 0 && b >= 0) this.push(a, b);
    }
  }

  private clear(): void {
    this.bodies = this.crowd.roster.bodies;
    this.layout = this.crowd.roster.layout;
    this.length = 0;
  }

  private push(a: number, b: number): void {
    if (this.length === this.pairs.length) this.pairs = grown(this.pairs, 2 * this.length + 16);
    this.pairs[this.length++] = a;
    this.pairs[this.length++] = b;
  }

  private scan(): void {
    this.clear();
    const { radii } = this.crowd;
    const { xs, zs } = this.crowd.roster;
    const count = this.bodies.length;
    if (count < 2) return;
    let widest = 0;
    for (let slot = 0; slot < count; slot++) widest = Math.max(widest, radii[slot] as number);
    this.buckets.fill(xs, zs, count, 2 * widest + MARGIN);
    const { side, starts, order, homes } = this.buckets;
    const mask = side - 1;
    const wrap = side * side - 1;
    for (let i = 0; i < count; i++) {
      const slot = order[i] as number;
      if ((radii[slot] as number) < 0) continue;
      // Half of the buckets round it: the other half find this body themselves.
      const home = homes[slot] as number;
      const column = home & mask;
      const below = (home - column + side) & wrap;
      if (column > 0 && column < mask) {
        const first = starts[below + column - 1] as number;
        const end = starts[below + column + 2] as number;
        const rowEnd = starts[home + 2] as number;
        if (end - first <= MOST_COMPARED && rowEnd - i <= MOST_COMPARED) {
          this.compare(slot, i + 1, rowEnd);
          this.compare(slot, first, end);
          continue;
        }
      }
      this.compare(slot, i + 1, Math.min(starts[home + 1] as number, i + 1 + MOST_COMPARED));
      this.sample(slot, home - column + ((column + 1) & mask));
      for (let across = -1; across <= 1; across++) this.sample(slot, below + ((column + across) & mask));
    }
  }

  private sample(slot: number, bucket: number): void {
    const first = this.buckets.starts[bucket] as number;
    const size = (this.buckets.starts[bucket + 1] as number) - first;
    const skipped = size > MOST_COMPARED ? slot % (size - MOST_COMPARED + 1) : 0;
    this.compare(slot, first + skipped, first + skipped + Math.min(size, MOST_COMPARED));
  }

  private compare(slot: number, first: number, end: number): void {
    const { radii } = this.crowd;
    const { xs, zs } = this.crowd.roster;
    const { order } = this.buckets;
    for (let i = first; i < end; i++) {
      const other = order[i] as number;
      const dx = (xs[other] as number) - (xs[slot] as number);
      const dz = (zs[other] as number) - (zs[slot] as number);
      const reach = (radii[slot] as number) + (radii[other] as number) + MARGIN;
      if (dx * dx + dz * dz < reach * reach && (radii[other] as number) >= 0) this.push(slot, other);
    }
  }
}
