import type { BodyInfo, MoveOrder, MoveStatus } from '../../core/host.js';
import type { Json } from '../../core/json.js';
import type { Link, LinkKind } from '../../core/places.js';
import type { Box, Vec3 } from '../../core/vector.js';
import type { Sleeper } from './bodies/sleep.js';
import type { Layout } from './layout.js';

/** The part of a player or an agent that has a place. It is saved with its owner. */
export interface Body extends BodyInfo, Sleeper {
  /** Counts up as bodies join the world. It orders whatever must be done in a fixed order. */
  readonly serial: number;
  /** Metres. A body with a radius of 0 passes through others. */
  readonly radius: number;
  /** Metres from the feet to the top of the head, if not `STANDING_HEIGHT`. Its owner may change it at any time. */
  height?: number;
  /** How the latest move stands. Only the space writes this, the pose and `motion`. */
  moveStatus: MoveStatus | 'idle';
  /** The space's own JSON for this body: its order, path and speed. Null at rest. */
  motion: object | null;
  /** Set while it is on a link. Only the space writes this. */
  crossing?: Crossing | null;
  /** True while its moves wait, as at a door. Only the space writes this. */
  held?: boolean;
  /** The ids of the locked doors that its paths may go through. Replaced, never changed. */
  doorKeys?: readonly string[];
}

/** A fixed list of a space's bodies, which can be measured against a few places without reading any body. */
export interface Crowd {
  /** For each body, the index of the nearest place, or -1 if there is none. Of equals, it is the first. */
  readonly nearest: Int32Array;
  /** For each body, the square of its distance from that place. */
  readonly gaps: Float64Array;
  /** Fills `nearest` and `gaps`. Every body must still be in the space. */
  measureTo(places: readonly { readonly position: Vec3 }[]): void;
}

/** Whoever a way on foot is for. Every `Body` is one. */
export interface Wayfarer {
  readonly archetype?: string | undefined;
  readonly doorKeys?: readonly string[] | undefined;
}

/** An archetype's name stands for someone who holds no keys. */
export const wayfarerOf = (who: Wayfarer | string | undefined): Wayfarer =>
  typeof who === 'object' ? who : { archetype: who };

/** A body's way along a link, which goes on whatever orders it gets. */
export interface Crossing {
  /** The link's id. It may have been removed since. */
  readonly link: string;
  readonly kind: LinkKind;
  readonly from: Vec3;
  readonly to: Vec3;
  readonly durationMs: number;
  elapsedMs: number;
}

/** Metres. */
export const STANDING_HEIGHT = 1.8;

/** The share of a body's height at which its eyes are. */
export const EYE_LEVEL = 0.9;

export const heightOf = (body: Pick<Body, 'height'>): number => body.height ?? STANDING_HEIGHT;

/** Something the world has put in the level: a closed door, or a mutated room's new wall. */
export interface Barrier extends Box {
  readonly blocksSight: boolean;
  /** Paths go round it. False for an unlocked door, which a walker opens. */
  readonly blocksPaths: boolean;
  /** Steered bodies cannot enter it. */
  readonly blocksSteering: boolean;
  /** Metres added to a sound that passes through it, or null if none does. */
  readonly soundPenalty: number | null;
}

/** A page of a list of bodies: at most `most` of them, from this serial on. */
export interface Batch {
  readonly fromSerial: number;
  readonly most: number;
}

/**
 * What the systems see of any host, built in or a game's own. Positions are at the feet, in metres, with y up.
 * Every answer counts the barriers, and none depends on what a cache holds. A way on foot may cross the links that are
 * open to everyone, and the links and locked doors of `who`: a body, or the name of an archetype.
 */
export interface Space {
  readonly builtIn: boolean;
  /** A built-in host's, if it has a level. */
  readonly layout?: Layout | undefined;
  /** True for a built-in host on which height changes nothing. */
  readonly isFlat: boolean;
  /** Whether `isClear` can tell more than `lineOfSight` does, so that low cover counts. */
  readonly hasRays: boolean;
  add(body: Body): void;
  remove(body: Body): void;
  /** Start of a tick: reads an outside host's poses and move statuses. */
  sync(): void;
  /** End of a tick: a built-in host moves its bodies, and keeps them apart. */
  advance(elapsedMs: number): void;

  /** Teleports, and ends any move. Built-in hosts only. */
  place(body: Body, position: Vec3, facing?: Vec3): void;
  move(body: Body, order: MoveOrder): void;
  /** Holds a velocity, in metres a second, sliding along walls, until the next order. Built-in hosts only. */
  steer(body: Body, velocity: Vec3): void;
  stop(body: Body): void;
  /** A held body stands still. Its move stays under way, as does any that it is given, and goes on when it is let go. */
  hold(body: Body, held: boolean): void;
  /** About how many metres of a body's move are left before it meets a box. Infinity if it will not. */
  metresBefore(body: Body, box: Box): number;
  face(body: Body, direction: Vec3, turnRate: number): void;
  /** A body that is not solid, such as a corpse, neither pushes nor is pushed. Call it after changing a radius, too. */
  setSolid(body: Body, solid: boolean): void;

  /** The bodies within a sphere, by serial, whatever walls and floors lie between. Fills and returns `into`. */
  nearby(position: Vec3, range: number, into?: Body[], batch?: Batch): Body[];
  /** Those of `nearby` that are on the same storey as someone standing at `position`. */
  nearbyOnStorey(position: Vec3, range: number): Body[];
  crowdOf(bodies: readonly Body[]): Crowd;

  /** Whether someone standing at one position sees someone standing at the other. The same both ways. */
  lineOfSight(from: Vec3, to: Vec3): boolean;
  /** Whether a ray between exactly these points meets nothing. Undefined if the host has only `lineOfSight`. */
  isClear(from: Vec3, to: Vec3): boolean | undefined;
  /** An outside host's own answer, if it gives one. */
  lightAt(position: Vec3): number | undefined;
  /** Distance by ear: the metres that a sound travels to each listener, or Infinity past `range`. Valid until the next call. */
  sound(from: Vec3, range: number): (listener: Vec3) => number;
  /** Distance by foot: the length of `findPath`, or Infinity where there is no way. */
  walkingDistance(from: Vec3, to: Vec3, who?: Wayfarer | string): number;
  /** The corners of a walkable way, both ends included. */
  findPath(from: Vec3, to: Vec3, who?: Wayfarer | string): readonly Vec3[] | undefined;
  isReachable(from: Vec3, to: Vec3, who?: Wayfarer | string): boolean;
  /** The walkable point nearest to `near`, within `radius` of it, that can be reached from `from`. */
  reachablePoint(from: Vec3, near: Vec3, radius: number, who?: Wayfarer | string): Vec3 | undefined;
  /** Where something dropped at `point` would lie. Undefined in a wall, or over no floor. */
  floorUnder(point: Vec3): Vec3 | undefined;

  /** Replaces the links. Built-in hosts only. */
  setLinks(links: readonly Link[]): void;
  /** A move straight across a link, for a body that stands at one end. The order's `to` is on the floor at the other. */
  takeLink(body: Body, link: string, order: MoveOrder): void;
  /** The bodies that stepped onto a link in the latest `advance`, by serial. */
  enteringLinks(): readonly Body[];
  /** Takes a body that has died off any link, and lays it on the floor at one end. */
  dropFromLink(body: Body): void;

  /** Replaces the barriers under `key`. An empty list removes them. */
  setBarriers(key: string, barriers: readonly Barrier[]): void;
  /** Whether making these solid would cover a body, or cut off any place that can be reached now. */
  wouldCutOff(obstacles: readonly Box[]): boolean;
  /** Asks an outside host to show a room's variant. A built-in host always agrees. */
  applyMutation(room: string, variant: string | null): boolean;

  /** All but the bodies: what a built-in host says of its level, the barriers, and work that is under way. */
  save(): Json;
  /** What an outside host keeps of each body, to go beside `save`. It is the game's state, so no hash counts it. */
  saveHost(): { readonly hostBodies?: Json };
}
