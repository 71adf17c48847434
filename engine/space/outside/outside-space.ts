import { GloamError } from '../../../core/errors.js';
import type { Host, MoveOrder } from '../../../core/host.js';
import type { Json } from '../../../core/json.js';
import { clamp } from '../../../core/maths.js';
import { add, type Box, copy, distance, normalize, overwrite, scale, type Vec3 } from '../../../core/vector.js';
import { Barriers, soundPenalty } from '../barriers.js';
import { RosterCrowd } from '../bodies/crowd.js';
import { Roster } from '../bodies/roster.js';
import { blocksRay, crossesOnStorey, metresBefore } from '../boxes.js';
import { beginMove, endMove } from '../movement/motion.js';
import { OUTSIDE, type OutsideState } from '../saved-space.js';
import { type Body, type Space, STANDING_HEIGHT, type Wayfarer, wayfarerOf } from '../space.js';
import { pathLength, sumOverLegs } from '../terrain.js';
import { guardHost } from './checked-host.js';

/** Metres. How far from a point the host is asked to look for its floor. */
const FLOOR_SEARCH_RADIUS = 1;
/** Metres: how far down a floor is sought, and how far over a point its own floor may lie, as a navmesh does on stairs. */
const FARTHEST_DROP = 8;
const ANKLE = 0.25;

/** How far a body is taken to go straight on. */
const GUESSED_METRES = 2;

/** Whether the engine is carrying out a move for it. */
const isWalking = ({ moveStatus, held }: Body): boolean => moveStatus === 'moving' && !held;

function unsupported(what: string): never {
  throw new GloamError(
    'unsupported',
    `Only a built-in host can ${what} a body. Do it in the engine, which reports poses.`,
  );
}

/** A game's own host. It remembers no answer, so the same questions are asked with or without a restore. */
export function createOutsideSpace(given: Host, bodies: readonly Body[] = [], saved?: OutsideState): Space {
  const host = guardHost(given);
  const barriers = new Barriers(saved?.barriers);
  const roster = new Roster();

  const hostPath = (from: Vec3, to: Vec3) =>
    host.findPath ? host.findPath(from, to) : host.lineOfSight(from, to) ? [copy(from), copy(to)] : undefined;
  const isBarred = (path: readonly Vec3[], boxes: readonly Box[]) =>
    sumOverLegs(path, (a, b) =>
      Number(boxes.some((box) => crossesOnStorey(box, a, b) && !crossesOnStorey(box, a, a))),
    ) > 0;
  const damping = (a: Vec3, b: Vec3) => soundPenalty(barriers.sound, a, b, crossesOnStorey);

  function barring(who: Wayfarer | string | undefined): readonly Box[] {
    const { doorKeys } = wayfarerOf(who);
    return doorKeys ? barriers.pathsFor(doorKeys) : barriers.paths;
  }

  function findPath(from: Vec3, to: Vec3, who?: Wayfarer | string): readonly Vec3[] | undefined {
    const path = hostPath(from, to);
    return path && !isBarred(path, barring(who)) ? path : undefined;
  }

  /** Fails a move whose way, as far as the host tells it, runs into a barrier that the engine does not know of. */
  function failIfBarred(body: Body, to: Vec3): boolean {
    if (barriers.paths.length === 0 || !isBarred(hostPath(body.position, to) ?? [], barring(body))) return false;
    if (body.moveStatus === 'moving') host.stop(body.id);
    endMove(body, 'failed');
    return true;
  }

  function travelled(from: Vec3, to: Vec3): number {
    if (!host.soundDistance) {
      const path = hostPath(from, to);
      return path ? sumOverLegs([from, ...path, to], (a, b) => distance(a, b) + damping(a, b)) : Infinity;
    }
    const metres = host.soundDistance(from, to) ?? Infinity;
    if (metres === Infinity || barriers.sound.length === 0) return metres;
    // The host does not say which way the sound went: the way that one would walk is the best guess.
    return metres + sumOverLegs([from, ...(host.findPath?.(from, to) ?? []), to], damping);
  }

  /** The floor overhead may be the nearer one, so it looks lower and lower. */
  function floorUnder(point: Vec3): Vec3 | undefined {
    if (!host.reachablePoint) return copy(point);
    for (let drop = 0; drop <= FARTHEST_DROP; drop += FLOOR_SEARCH_RADIUS) {
      const probe = { ...copy(point), y: point.y - drop };
      const floor = host.reachablePoint(probe, probe, FLOOR_SEARCH_RADIUS);
      if (floor && floor.y <= point.y + ANKLE) return floor;
    }
    return undefined;
  }

  const kept = new Map(saved?.hostBodies?.map((entry) => [entry.id, entry]));
  try {
    for (const body of bodies) {
      host.add?.({ ...body, ...kept.get(body.id)?.pose });
      roster.add(body);
    }
    for (const body of bodies) if (isWalking(body)) host.move(body.id, body.motion as MoveOrder);
    for (const { id, memory } of kept.values()) host.restoreBody?.(id, memory);
  } catch (error) {
    // A load that fails leaves no body behind in the engine.
    for (const { id } of roster.bodies) host.remove?.(id);
    throw error;
  }

  return {
    builtIn: false,
    isFlat: false,
    hasRays: host.isClear !== undefined,
    add(body) {
      host.add?.(body);
      endMove(body, 'idle');
      roster.add(body);
    },
    remove(body) {
      roster.remove(body);
      if (body.moveStatus === 'moving') host.stop(body.id);
      host.remove?.(body.id);
    },
    sync() {
      roster.settle();
      // Everything is asked before anything is written, so a host that fails leaves the bodies as they were.
      const answers = roster.bodies.map((body) => ({
        body,
        pose: host.pose(body.id),
        status: isWalking(body) ? host.moveStatus(body.id) : undefined,
      }));
      for (const { body, pose, status } of answers) {
        if (status && status !== 'moving') endMove(body, status);
        if (!pose) continue;
        overwrite(body.position, pose.position);
        overwrite(body.facing, normalize(pose.facing) ?? body.facing);
      }
      roster.moved();
    },
    advance() {},

    place: () => unsupported('place'),
    steer: () => unsupported('steer'),
    move(body, { to, speed, acceleration, turnRate, acceptRadius }) {
      if (failIfBarred(body, to)) return;
      const order: MoveOrder = { to: copy(to), speed, acceleration, turnRate, acceptRadius };
      if (!body.held) host.move(body.id, order);
      beginMove(body, order);
    },
    stop(body) {
      if (body.moveStatus === 'moving') host.stop(body.id);
      endMove(body, 'idle');
    },
    hold(body, held) {
      body.held = held;
      if (body.moveStatus !== 'moving') return;
      if (held) host.stop(body.id);
      else host.move(body.id, body.motion as MoveOrder);
    },
    metresBefore({ position, facing, moveStatus, motion }, box) {
      if (moveStatus !== 'moving') return Infinity;
      // Where the host tells no path, the way that the body faces is the best guess.
      const path = hostPath(position, (motion as MoveOrder).to) ?? [add(position, scale(facing, GUESSED_METRES))];
      return metresBefore(box, [position, ...path], crossesOnStorey);
    },
    face(body, direction, turnRate) {
      if (body.moveStatus !== 'moving') host.face?.(body.id, direction, turnRate);
    },
    setSolid() {},

    nearby: (position, range, into, batch) => roster.nearby(position, range, into, batch),
    nearbyOnStorey: (position, range) => roster.nearbyOnStorey(position, range),
    crowdOf: (members) => new RosterCrowd(roster, members),
    lineOfSight: (from, to) =>
      !barriers.sight.some((box) => crossesOnStorey(box, from, to)) && host.lineOfSight(from, to),
    isClear: (from, to) =>
      host.isClear && !barriers.sight.some((box) => blocksRay(box, from, to)) && host.isClear(from, to),
    lightAt: (position) => (host.lightAt ? clamp(host.lightAt(position), 0, 1) : undefined),
    sound(from, range) {
      const source = copy(from);
      return (listener) => {
        const metres = distance(source, listener) <= range ? travelled(source, listener) : Infinity;
        return metres <= range ? metres : Infinity;
      };
    },
    walkingDistance(from, to, who) {
      // A host that tells no paths still walks round corners, so within a storey the straight line is the best guess.
      if (!host.findPath && Math.abs(from.y - to.y) < STANDING_HEIGHT) return distance(from, to);
      const path = findPath(from, to, who);
      return pathLength(path && [from, ...path, to]);
    },
    findPath,
    isReachable: (from, to, who) => findPath(from, to, who) !== undefined,
    reachablePoint: (from, near, radius, who) =>
      host.reachablePoint ? host.reachablePoint(from, near, radius) : findPath(from, near, who) && copy(near),
    floorUnder,

    setLinks() {},
    takeLink() {},
    enteringLinks: () => [],
    dropFromLink() {},

    setBarriers(key, list) {
      if (!barriers.set(key, list)) return;
      roster.settle();
      for (const body of roster.bodies)
        if (body.moveStatus === 'moving') failIfBarred(body, (body.motion as MoveOrder).to);
    },
    // What else an obstacle would cut off, only the engine knows. It can decline in `applyMutation`.
    wouldCutOff(obstacles) {
      roster.settle();
      return roster.bodies.some(({ position, radius }) =>
        obstacles.some((box) => crossesOnStorey(box, position, position, radius)),
      );
    },
    applyMutation: (room, variant) => host.applyMutation?.(room, variant) ?? false,
    saveHost() {
      const hostBodies = roster.settle().bodies.flatMap(({ id }) => {
        const held = host.saveBody?.(id);
        return held ? [{ id, ...held }] : [];
      });
      return hostBodies.length > 0 ? { hostBodies: hostBodies as unknown as Json } : {};
    },
    save: () => ({ host: OUTSIDE, barriers: barriers.save() }) as unknown as Json,
  };
}
