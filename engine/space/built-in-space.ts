import { cloneJson, type Json } from '../../core/json.js';
import type { Link } from '../../core/places.js';
import { type Box, normalize, overwrite, type Vec3 } from '../../core/vector.js';
import { Barriers, type SavedBarriers } from './barriers.js';
import { RosterCrowd } from './bodies/crowd.js';
import { Roster } from './bodies/roster.js';
import { covers, crosses, crossesOnStorey, metresBefore } from './boxes.js';
import type { BuiltInHost } from './built-in-host.js';
import { landingOf } from './links/crossing.js';
import { Router } from './links/router.js';
import { Routers } from './links/routers.js';
import { endMove, type Steer, steerOf, walkOf } from './movement/motion.js';
import { Mover } from './movement/mover.js';
import { cornersOf } from './movement/path.js';
import { Planner, type SavedPlanner } from './movement/planner.js';
import { type SavedSeparation, Separation } from './movement/separation.js';
import { type Body, type Space, type Wayfarer, wayfarerOf } from './space.js';
import { pathLength } from './terrain.js';

/** What a built-in space saves beside its level. */
export interface BuiltInState {
  readonly barriers: SavedBarriers;
  /** The serials of the bodies that are not solid. */
  readonly ghosts: readonly number[];
  /** Left out if there are none. */
  readonly links?: readonly Link[] | undefined;
  readonly planner: SavedPlanner;
  readonly separation: SavedSeparation;
}

/** The space of any built-in host: it moves the bodies itself, and asks the host's terrain where they can go. */
export function createBuiltInSpace(host: BuiltInHost, bodies: readonly Body[] = [], saved?: BuiltInState): Space {
  const barriers = new Barriers(saved?.barriers);
  const terrain = host.createTerrain(barriers);
  const roster = new Roster();
  for (const body of bodies) roster.add(body);
  roster.settle();
  const ghosts = new Set(saved?.ghosts);
  const router = new Router(terrain, barriers, saved?.links);
  const routers = new Routers(host, barriers, router);
  const routerOf = (who: Wayfarer | string | undefined) => routers.of(wayfarerOf(who));
  const planner = new Planner(roster, routers, saved?.planner);
  const separation = new Separation(roster, ghosts, terrain, barriers, saved?.separation);
  const mover = new Mover(roster, terrain, barriers, planner);

  const touches = (box: Box, { position, radius }: Body): boolean =>
    terrain.isFlat ? covers(box, position, radius) : crossesOnStorey(box, position, position, radius);

  function stop(body: Body): void {
    endMove(body, 'idle');
    mover.attendTo(body);
  }

  function bodiesChanged(): void {
    separation.restart();
    mover.attendToAll();
  }

  function replanBlocked(): void {
    planner.replanBlocked();
    mover.attendToAll();
  }

  function place(body: Body, position: Vec3, facing?: Vec3): void {
    overwrite(body.position, position);
    if (facing) overwrite(body.facing, facing);
    roster.moved();
    separation.release(body.serial);
    stop(body);
    body.crossing = null;
  }

  return {
    builtIn: true,
    layout: host.layout,
    isFlat: terrain.isFlat,
    hasRays: !terrain.isFlat,
    add(body) {
      endMove(body, 'idle');
      roster.add(body);
      bodiesChanged();
    },
    remove(body) {
      body.crossing = null;
      ghosts.delete(body.serial);
      planner.forget(body);
      roster.remove(body);
      bodiesChanged();
    },
    sync() {},
    advance(elapsedMs) {
      if (!(elapsedMs > 0)) return;
      roster.settle();
      planner.run(elapsedMs);
      separation.run(elapsedMs);
      mover.run(elapsedMs);
      roster.moved();
    },

    place,
    move(body, order) {
      planner.begin(body, order);
      mover.attendTo(body);
    },
    steer(body, { x, z }) {
      const look = steerOf(body)?.look ?? null;
      stop(body);
      if (look || x !== 0 || z !== 0) body.motion = { kind: 'steer', x, z, look } satisfies Steer;
    },
    stop,
    hold(body, held) {
      body.held = held;
      const walk = walkOf(body);
      if (held && walk) walk.pace = 0;
      mover.attendTo(body);
    },
    metresBefore(body, box) {
      const path = [body.position, ...cornersOf(walkOf(body)?.path ?? [])];
      return metresBefore(box, path, terrain.isFlat ? crosses : crossesOnStorey);
    },
    face(body, { x, z }, turnRate) {
      const level = normalize({ x, y: 0, z });
      if (!level || body.moveStatus === 'moving') return;
      const steer = steerOf(body) ?? { kind: 'steer', x: 0, z: 0, look: null };
      steer.look = { x: level.x, z: level.z, turnRate };
      body.motion = steer;
      mover.attendTo(body);
    },
    setSolid(body, solid) {
      separation.setSolid(body, solid);
      mover.attendTo(body);
    },

    nearby: (position, range, into, batch) => roster.nearby(position, range, into, batch),
    nearbyOnStorey: (position, range) =>
      terrain.isFlat ? roster.nearby(position, range) : roster.nearbyOnStorey(position, range),
    crowdOf: (members) => new RosterCrowd(roster, members),

    lineOfSight: (from, to) => terrain.lineOfSight(from, to),
    isClear: (from, to) => terrain.isClear(from, to),
    lightAt: () => undefined,
    sound: (from, range) => terrain.sound(from, range),
    walkingDistance: (from, to, who) => pathLength(routerOf(who).findPath(from, to, wayfarerOf(who).archetype)),
    findPath: (from, to, who) => routerOf(who).findPath(from, to, wayfarerOf(who).archetype),
    isReachable: (from, to, who) => routerOf(who).isReachable(from, to, wayfarerOf(who).archetype),
    reachablePoint: (from, near, radius, who) =>
      routerOf(who).reachablePoint(from, near, radius, wayfarerOf(who).archetype),
    floorUnder: (point) => terrain.floorUnder(point),

    setLinks(links) {
      routers.setLinks(cloneJson(links));
      replanBlocked();
    },
    takeLink(body, link, order) {
      planner.beginByLink(body, link, order);
      mover.attendTo(body);
    },
    enteringLinks: () => roster.settle().bodies.filter(({ crossing }) => crossing?.elapsedMs === 0),
    dropFromLink(body) {
      if (body.crossing) place(body, landingOf(body.crossing));
    },

    setBarriers(key, list) {
      if (routers.setBarriers(key, list)) replanBlocked();
    },
    wouldCutOff(obstacles) {
      if (obstacles.length === 0) return false;
      const isCovered = (body: Body) => obstacles.some((box) => touches(box, body));
      return roster.settle().bodies.some(isCovered) || terrain.wouldSplit(obstacles);
    },
    applyMutation: () => true,

    saveHost: () => ({}),
    save() {
      const state: BuiltInState = {
        barriers: barriers.save(),
        ghosts: [...ghosts].sort((a, b) => a - b),
        ...(router.links.length > 0 && { links: cloneJson(router.links) }),
        planner: planner.save(),
        separation: separation.save(),
      };
      return { host: host.builtIn, ...host.saveLevel(), ...state } as unknown as Json;
    },
  };
}
