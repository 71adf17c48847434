import { motionOf } from './motion.js';
import { takePosition } from './own-vector.js';
import { grown, Roster } from './roster.js';
import type { Body } from './space.js';

/** What a body is doing. One that is cruising is at full speed on the last leg of a move. */
export const RESTING = 0;
export const STEERING = 1;
export const WALKING = 2;
export const CRUISING = 3;

/** Offsets into a slot's row of `Crowd.gaits`. */
export const PACE = 0;
export const HEADING_X = 1;
export const HEADING_Z = 2;
export const GOAL_X = 3;
export const GOAL_Z = 4;
export const ACCEPT_RADIUS = 5;
export const GAIT_LENGTH = 6;

/**
 * What the loops that visit every body need of it, in typed arrays by slot. All of it is copied from the bodies and
 * `ghosts`, so a restored crowd is the same as one that kept running.
 */
export class Crowd {
  readonly roster = new Roster((slot, body) => this.copy(slot, body));
  /** The serials of the bodies that are not solid. */
  readonly ghosts = new Set<number>();
  readonly positions: Body['position'][] = [];
  activities = new Uint8Array(0);
  /** 1 for a body that pushes but is not pushed: a player who stands where the game put them. */
  anchored = new Uint8Array(0);
  /** -1 for a ghost, and for a body of no size. */
  radii = new Float64Array(0);
  gaits = new Float64Array(0);
  private packAt = 500;

  /**
   * Gives every body a new position object, once the crowd has grown by half. Objects made together lie together in
   * memory, and the mover, which writes to them all on every tick, then runs several times as fast.
   */
  pack(): void {
    const { bodies } = this.roster;
    if (bodies.length < this.packAt) return;
    this.packAt = 1.5 * bodies.length;
    for (const [slot, body] of bodies.entries()) this.positions[slot] = takePosition(body);
  }

  private copy(slot: number, body: Body): void {
    if (slot >= this.radii.length) {
      this.radii = grown(this.radii, slot + 16);
      this.activities = grown(this.activities, this.radii.length);
      this.anchored = grown(this.anchored, this.radii.length);
      this.gaits = grown(this.gaits, this.radii.length * GAIT_LENGTH);
    }
    const { gaits } = this;
    const row = slot * GAIT_LENGTH;
    const motion = motionOf(body);
    let activity = RESTING;
    let pace = 0;
    if (motion?.kind === 'walk') {
      const { path } = motion;
      activity = path.length === 2 && motion.pace === motion.gait.speed && !motion.waiting ? CRUISING : WALKING;
      pace = motion.pace;
      gaits[row + HEADING_X] = body.facing.x;
      gaits[row + HEADING_Z] = body.facing.z;
      gaits[row + GOAL_X] = path[0] ?? 0;
      gaits[row + GOAL_Z] = path[1] ?? 0;
      gaits[row + ACCEPT_RADIUS] = motion.gait.acceptRadius;
    } else if (motion) {
      activity = STEERING;
      pace = Math.sqrt(motion.x * motion.x + motion.z * motion.z);
      gaits[row + HEADING_X] = pace > 0 ? motion.x / pace : 0;
      gaits[row + HEADING_Z] = pace > 0 ? motion.z / pace : 0;
    }
    gaits[row + PACE] = pace;
    this.activities[slot] = activity;
    this.anchored[slot] = pace === 0 && body.kind === 'player' ? 1 : 0;
    this.radii[slot] = body.radius === 0 || (this.ghosts.size > 0 && this.ghosts.has(body.serial)) ? -1 : body.radius;
    this.positions[slot] = body.position;
  }
}
