import type { World } from 'gloam';

/** What a game can read of a world, which a sample must give in every later release. Add to it only for a new format. */
export function factsOf(world: World) {
  const { timeMs, phase, director, audio } = world;
  return {
    timeMs,
    phase,
    players: world.players.map(({ id, state, stance, overrides, flags, history, health, stress, position }) => ({
      id,
      state,
      stance,
      overrides,
      flags,
      history,
      health,
      stress,
      position,
    })),
    agents: world.agents.map(({ id, archetype, mode, fear, awareness, target, health, route, position, facing }) => ({
      id,
      archetype,
      mode,
      fear,
      awareness,
      target,
      health,
      route,
      position,
      facing,
    })),
    director: {
      band: director.band,
      scarePhase: director.scarePhase,
      atmosphere: director.atmosphere,
      difficulty: director.difficulty,
    },
    places: [world.doors, world.lights, world.rooms, world.routes, world.hidingSpots].map((places) =>
      places.list().map(({ id }) => id),
    ),
    openDoors: world.doors.list().flatMap(({ id, open }) => (open ? [id] : [])),
    room: audio.room,
    rows: world.grid()?.level.rows,
  };
}
