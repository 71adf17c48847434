import { grown } from '../bodies/poses.js';
import { isLevelWith, type Roster } from '../bodies/roster.js';
import { type Body, heightOf } from '../space.js';

/** However many stand on one spot, each is compared with only this many from a square. */
const MOST_COMPARED = 32;
/** With so many squares for each body, most that a body looks into are empty. */
const SQUARES_PER_BODY = 16;
const NOBODY = -1;
const NOT_SOLID = -1;

/** Finds the pairs of solid bodies that overlap. */
export class Overlaps {
  /** Two slots for each pair that the last scan found. */
  readonly pairs: number[] = [];
  private radii = new Float64Array(0);
  /** The largest of `radii`, or undefined while they are out of date. */
  private widest: number | undefined;
  /** A grid that wraps round like a torus. Each square holds the last body put in it, and each body the one before it. */
  private lasts = new Int32Array(0);
  private earlier = new Int32Array(0);

  /** Where `isFlat`, bodies overlap whatever their heights. */
  constructor(
    private readonly roster: Roster,
    private readonly ghosts: ReadonlySet<number>,
    private readonly isFlat: boolean,
  ) {}

  /** Call it when a body joins or leaves, or changes its radius or whether it is solid. */
  bodiesChanged(): void {
    this.widest = undefined;
  }

  /** Each body is compared with those already in the grid, and is then put in. */
  scan(): void {
    const { xs, zs, bodies } = this.roster;
    this.pairs.length = 0;
    this.widest ??= this.readRadii();
    if (this.widest === 0) return;
    let side = 4;
    while (side * side < SQUARES_PER_BODY * bodies.length) side *= 2;
    this.lasts = grown(this.lasts, side * side).fill(NOBODY);
    this.earlier = grown(this.earlier, bodies.length);
    const { lasts, earlier, radii } = this;
    const mask = side - 1;
    // A square is two of the widest bodies across, so a body can touch only those in the four squares nearest to it.
    const scale = 1 / (4 * Math.max(0.01, this.widest));
    for (let slot = 0; slot < bodies.length; slot++) {
      if (radii[slot] === NOT_SOLID) continue;
      const x = (xs[slot] as number) * scale;
      const z = (zs[slot] as number) * scale;
      const left = Math.floor(x - 0.5);
      const top = Math.floor(z - 0.5);
      for (let corner = 0; corner < 4; corner++) {
        const last = lasts[((top + (corner >> 1)) & mask) * side + ((left + (corner & 1)) & mask)] as number;
        if (last !== NOBODY) this.compare(slot, last);
      }
      const home = (Math.floor(z) & mask) * side + (Math.floor(x) & mask);
      earlier[slot] = lasts[home] as number;
      lasts[home] = slot;
    }
  }

  /** Returns the largest. */
  private readRadii(): number {
    const { ghosts } = this;
    const { bodies } = this.roster;
    this.radii = grown(this.radii, bodies.length);
    let widest = 0;
    for (let slot = 0; slot < bodies.length; slot++) {
      const { radius, serial } = bodies[slot] as Body;
      const isSolid = radius > 0 && (ghosts.size === 0 || !ghosts.has(serial));
      this.radii[slot] = isSolid ? radius : NOT_SOLID;
      if (isSolid && radius > widest) widest = radius;
    }
    return widest;
  }

  private compare(slot: number, last: number): void {
    const { radii, earlier } = this;
    const { xs, zs } = this.roster;
    for (
      let other = last, count = 0;
      other !== NOBODY && count < MOST_COMPARED;
      other = earlier[other] as number, count++
    ) {
      const dx = (xs[other] as number) - (xs[slot] as number);
      const dz = (zs[other] as number) - (zs[slot] as number);
      const reach = (radii[slot] as number) + (radii[other] as number);
      if (dx * dx + dz * dz >= reach * reach) continue;
      if (this.isFlat || this.shareStorey(slot, other)) this.pairs.push(other, slot);
    }
  }

  private shareStorey(slot: number, otherSlot: number): boolean {
    const { bodies } = this.roster;
    const other = bodies[otherSlot] as Body;
    return isLevelWith(bodies[slot] as Body, other.position.y, heightOf(other));
  }
}
