// What a built-in host keeps in `Body.motion`.
import type { MoveOrder } from '../../../core/host.js';
import type { Vec3 } from '../../../core/vector.js';
import { wake } from '../bodies/sleep.js';
import type { Body } from '../space.js';
import type { Path } from './path.js';

/** Frozen, and shared by walkers that were given the same numbers. */
export type Gait = Omit<MoveOrder, 'to'>;

/** A move under way. */
export interface Walk {
  readonly kind: 'walk';
  readonly toX: number;
  readonly toY: number;
  readonly toZ: number;
  readonly gait: Gait;
  /** Metres a second: the speed reached so far. */
  pace: number;
  path: Path;
  /** True until the planner has found its route. Meanwhile the body follows what is left of its previous path. */
  waiting: boolean;
  /** How long the body has been getting no nearer to the next corner than `nearest`. */
  stalledMs: number;
  /** Metres, or -1 on a new leg. */
  nearest: number;
  /** How many times it has been stuck and looked for another way. */
  stalls: number;
}

/** A held velocity along the floor, which may be none, and a direction to turn to. */
export interface Steer {
  readonly kind: 'steer';
  readonly x: number;
  readonly z: number;
  look: { readonly x: number; readonly z: number; readonly turnRate: number } | null;
}

export type Motion = Walk | Steer;

export const motionOf = (body: Body) => body.motion as Motion | null;

export function walkOf(body: Body): Walk | undefined {
  const motion = motionOf(body);
  return motion?.kind === 'walk' ? motion : undefined;
}

export function steerOf(body: Body): Steer | undefined {
  const motion = motionOf(body);
  return motion?.kind === 'steer' ? motion : undefined;
}

/** Metres a second. */
export function paceOf(body: Body): number {
  const motion = motionOf(body);
  if (motion === null) return 0;
  return motion.kind === 'walk' ? motion.pace : Math.sqrt(motion.x * motion.x + motion.z * motion.z);
}

export const destinationOf = ({ toX, toY, toZ }: Walk): Vec3 => ({ x: toX, y: toY, z: toZ });

function setMove(body: Body, motion: object | null, status: Body['moveStatus']): void {
  if (body.moveStatus !== status) wake(body);
  body.motion = motion;
  body.moveStatus = status;
}

export const beginMove = (body: Body, motion: object): void => setMove(body, motion, 'moving');
export const endMove = (body: Body, status: Body['moveStatus']): void => setMove(body, null, status);
