import type { Vec3, World } from 'gloam';
import { PLAYER } from './progress.js';

/** Metres. */
const ARM = 1.5;
const apart = (a: Vec3, b: Vec3): number => Math.hypot(a.x - b.x, a.z - b.z);
const lampNear = (world: World, place: Vec3) =>
  world.lights.list().find(({ position }) => apart(position, place) <= ARM);

/** Darkness hides the player, until a guard comes to see to the lamp. */
export function snuffLamp(world: World): void {
  const lamp = lampNear(world, world.player(PLAYER).position);
  if (!lamp) return;
  world.lights.update(lamp.id, { intensity: 0 });
  const [nearest] = world.agents
    .filter((guard) => !guard.isDead)
    .sort((a, b) => apart(a.position, lamp.position) - apart(b.position, lamp.position));
  nearest?.setKey('darkLamp', lamp.position);
}

export function lightLamp(world: World, guard: string): void {
  const lamp = lampNear(world, world.agent(guard).position);
  if (lamp) world.lights.update(lamp.id, { intensity: 1 });
}
