import { createWorld, loadWorld, type Save, type World } from 'gloam';
import { content, extensions } from './brain.js';
import { type PhaserHost, plane } from './host.js';
import { type Level, placesOf } from './levels.js';
import { PLAYER } from './progress.js';

/** A save to load, a world to carry down the stairs, or neither for a new game. */
export interface Origin {
  readonly save?: Save;
  readonly world?: World;
}

export function openLevel(level: Level, host: PhaserHost, origin: Origin): World {
  // A save holds the guards and the lamps, and calls the host's `add` for each body.
  if (origin.save) return loadWorld(origin.save, { content, extensions, host });

  const world = origin.world ?? createWorld({ seed: 7, content, extensions, host });
  if (origin.world) world.changeLevel({ host });
  else world.addPlayer(PLAYER);

  for (const { x, y } of placesOf(level, 'P')) host.sprite(PLAYER).body.reset(x, y);
  for (const place of placesOf(level, 'G')) world.spawn('guard', { position: plane.toMetres(place) });
  for (const [i, place] of placesOf(level, 'L').entries())
    world.lights.add({ id: `lamp-${i}`, position: plane.toMetres(place), range: 5 });
  return world;
}
