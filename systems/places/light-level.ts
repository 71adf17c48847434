import { clamp } from '../../core/maths.js';
import { distanceSquared, type Vec3 } from '../../core/vector.js';
import { ambientOutput, lightOutput } from '../director/outputs.js';
import type { Simulation } from '../simulation.js';
import { placesOf, roomAt } from './places.js';

/** From 0 to 1: the host's own answer if it has one, else the ambient light and every lamp in sight. */
export function lightAt(sim: Simulation, position: Vec3): number {
  const own = sim.space.lightAt(position);
  if (own !== undefined) return own;
  let level = (roomAt(sim, position)?.ambientLight ?? sim.content.perception.ambientLight) * ambientOutput(sim);
  for (const light of placesOf(sim).lights) {
    if (level >= 1) break;
    const reach = 1 - distanceSquared(light.position, position) / (light.range * light.range);
    if (reach > 0 && sim.space.lineOfSight(light.position, position)) level += lightOutput(sim, light) * reach;
  }
  return clamp(level, 0, 1);
}
