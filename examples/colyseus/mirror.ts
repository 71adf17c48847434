// Copies what clients may know into Colyseus's state, which sends only what has changed.
import type { MapSchema } from '@colyseus/schema';
import type { Agent, Player, World } from 'gloam';
import { Body, type CoopState } from './protocol.js';

function mirrorBodies(into: MapSchema<Body>, bodies: readonly (Player | Agent)[]): void {
  for (const key of [...into.keys()]) if (!bodies.some(({ id }) => id === key)) into.delete(key);
  for (const body of bodies) {
    const { id, position, facing, health } = body;
    if (!into.has(id)) into.set(id, new Body());
    const state = 'mode' in body ? body.mode : body.state;
    const heading = Math.atan2(facing.z, facing.x);
    into.get(id)?.assign({ x: position.x, z: position.z, heading, health, state });
  }
}

export function mirror(world: World, state: CoopState): void {
  state.timeMs = world.timeMs;
  state.band = world.director.band;
  mirrorBodies(state.players, world.players);
  mirrorBodies(state.agents, world.agents);
  for (const { id, open } of world.doors.list()) if (state.openDoors.get(id) !== open) state.openDoors.set(id, open);
}
