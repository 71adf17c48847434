import type { Vec3 } from './vector.js';

const RECENT_PLACES = 6;
const RUSH_MS = 250;

/** Blocks of numbers in one typed array, which the garbage collector need neither trace nor move. */
export class Arena {
  /** Replaced when it grows, so read it again after `take`. */
  numbers = new Float64Array(0);
  private used = 0;
  private grewMs = -Infinity;
  /** The offsets of the spare blocks of each length. */
  private readonly spare = new Map<number, number[]>();
  private readonly recent: Vec3[] = [];
  private nextRecent = 0;

  /** The offset of a block, which holds whatever its last user left. */
  take(length: number, nowMs: number): number {
    const reused = this.spare.get(length)?.pop();
    if (reused !== undefined) return reused;
    this.used += length;
    if (this.used > this.numbers.length) {
      // Spare room costs memory, but in a rush each copy would hold up a tick that is already long.
      const factor = nowMs - this.grewMs < RUSH_MS ? 2 : 1.25;
      this.grewMs = nowMs;
      const larger = new Float64Array(Math.ceil(factor * this.used));
      larger.set(this.numbers);
      this.numbers = larger;
    }
    return this.used - length;
  }

  giveBack(offset: number, length: number): void {
    const spare = this.spare.get(length);
    if (spare === undefined) this.spare.set(length, [offset]);
    else spare.push(offset);
  }

  /** The three numbers at `at`. Many blocks hold the same place, and so the result is shared, and must not be changed. */
  placeAt(at: number): Readonly<Vec3> {
    const { numbers, recent } = this;
    const x = numbers[at] as number;
    const y = numbers[at + 1] as number;
    const z = numbers[at + 2] as number;
    for (let i = 0; i < recent.length; i++) {
      const place = recent[i] as Vec3;
      if (place.x === x && place.z === z && place.y === y) return place;
    }
    const place = { x, y, z };
    recent[this.nextRecent] = place;
    this.nextRecent = (this.nextRecent + 1) % RECENT_PLACES;
    return place;
  }
}

export function putPlace(numbers: Float64Array, at: number, place: Readonly<Vec3>): void {
  numbers[at] = place.x;
  numbers[at + 1] = place.y;
  numbers[at + 2] = place.z;
}
