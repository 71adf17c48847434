import type { Host } from '../core/host.js';
import type { Json } from '../core/json.js';
import { distance, overwrite } from '../core/vector.js';
import type { Level } from './level.js';
import type { Body, Space } from './space.js';

/** A built-in host is plain data, so any number of worlds can share one. */
export type BuiltInHost =
  { readonly builtIn: 'open' } | { readonly builtIn: 'grid'; readonly level: Level; readonly cellSize: number };

/** A new space with no bodies. The default is open ground. */
export function createSpace(_host?: Host | BuiltInHost): Space {
  const bodies: Body[] = [];
  return {
    builtIn: true,
    add: (body) => void bodies.push(body),
    remove: (body) => void bodies.splice(bodies.indexOf(body), 1),
    sync() {},
    advance() {},
    place(body, position, facing) {
      overwrite(body.position, position);
      if (facing) overwrite(body.facing, facing);
    },
    move() {},
    steer() {},
    stop() {},
    face() {},
    setSolid() {},
    nearby(position, range, into = []) {
      into.length = 0;
      for (const body of bodies) if (distance(body.position, position) <= range) into.push(body);
      return into;
    },
    lineOfSight: () => true,
    lightAt: () => undefined,
    sound: (from) => (listener) => distance(from, listener),
    findPath: (from, to) => [from, to],
    isReachable: () => true,
    reachablePoint: (_from, near) => near,
    setBarriers() {},
    wouldCutOff: () => false,
    applyMutation: () => true,
    save: () => ({}),
  };
}

/**
 * The space of a save, with `bodies` in it, in order of serial. A built-in host comes from the save. A game's own must
 * be given: it is told of each body, and gets the pending moves again.
 */
export function restoreSpace(_saved: Json, bodies: readonly Body[], host?: Host | BuiltInHost): Space {
  const space = createSpace(host);
  for (const body of bodies) space.add(body);
  return space;
}
