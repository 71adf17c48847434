// The rules: fetch the idol from upstairs, and bring it back to the entrance.
import { createWorld, defineContent, type Vec3, type World } from 'gloam';
import { Vector3 } from 'three';
import type { Engine } from './engine.js';
import { downstairs, ENTRANCE, LAMPS, PRIZE, upstairs } from './house.js';

export const PLAYER = 'ada';
export const HAS_PRIZE = 'Status.Carrying';
const SPEEDS = { Crouching: 1.3, Walking: 2.4, Sprinting: 5.5 };

export const content = defineContent({ perception: { ambientLight: 0.45 } });

export interface Input {
  /** Any length but 0 means "go that way". */
  readonly direction: Vec3;
  readonly gait: keyof typeof SPEEDS;
}

export function createGame({ host }: Engine): World {
  const world = createWorld({ seed: 3, host, content });
  for (const [index, position] of LAMPS.entries()) world.lights.add({ id: `lamp-${index}`, position, range: 7 });
  const beats = {
    porter: [downstairs(19, 4), downstairs(7, 1.5), downstairs(4, 5), downstairs(16, 10)],
    watchman: [upstairs(19, 2), upstairs(4, 3), upstairs(11, 6.5), downstairs(19, 15)],
  };
  for (const [id, points] of Object.entries(beats)) {
    world.routes.add({ id, points });
    world.spawn('guard', { id, route: id, position: points[0] });
  }
  world.addPlayer(PLAYER, { position: ENTRANCE });
  return world;
}

/** One tick of the player, the world and the engine. It says whether the game is won. */
export function tick(world: World, engine: Engine, { direction, gait }: Input): boolean {
  const { tickMs } = world.content;
  const player = world.player(PLAYER);
  const body = engine.bodies.get(PLAYER);
  const way = new Vector3().copy(direction).normalize();
  const isMoving = way.lengthSq() > 0 && !player.isMovementBlocked;
  // The stance is what guards hear.
  const stance = isMoving || gait === 'Crouching' ? gait : 'Idle';
  if (stance !== player.stance) player.setStance(stance);
  if (body && isMoving) {
    body.facing = way.clone();
    engine.push(body, way.multiplyScalar(SPEEDS[gait]), tickMs);
  }
  world.step(1);
  engine.advance(tickMs);

  const isAt = (place: Vec3): boolean => !player.isDead && new Vector3().copy(place).distanceTo(player.position) < 1;
  if (isAt(PRIZE) && !player.hasFlag(HAS_PRIZE)) player.setFlag(HAS_PRIZE);
  return player.hasFlag(HAS_PRIZE) && isAt(ENTRANCE);
}

export function knock(world: World): void {
  const { position, isDead } = world.player(PLAYER);
  if (!isDead) world.noise({ position, loudness: 0.8, range: 16, source: PLAYER });
}
