import { createWorld } from 'gloam';
import { describe, expect, it } from 'vitest';
import { unpackState } from '../../../../engine/world/saves/packed-state.js';
import { expectExact } from '../../../support/exact.js';

const at = (x, z) => ({ x, y: 0, z });
const bang = { position: at(0, 0), loudness: 1, range: 100 };
const alerted = (world) => world.agents.filter((agent) => agent.awarenessAmount > 0).length;

/** Ten guards who stand still, sense on every tick, and hear three to a tick. */
function scene() {
  const content = {
    agents: { thinkMs: 20 },
    perception: { listenersPerTick: 3 },
    archetypes: { guard: { patrolRadius: 0, alarmRange: 0, sight: { enabled: false } } },
  };
  const world = createWorld({ seed: 1, content });
  for (let index = 0; index < 10; index++) world.spawn('guard', { position: at(index + 1, 0) });
  return world;
}

describe('a noise with more listeners than listenersPerTick', () => {
  it('reaches that many on each tick until all have heard, but nobody who joins later', () => {
    const world = scene();
    world.noise(bang);
    const late = world.spawn('guard', { position: at(0, 1) });
    const counts = [1, 2, 3, 4, 5].map(() => {
      world.step(1);
      return alerted(world);
    });
    expect(counts).toEqual([3, 6, 9, 10, 10]);
    expect(late.awarenessAmount).toBe(0);
  });

  it('is exact under a save at every tick', () => {
    const play = (world) => world.tick === 2 && world.noise(bang);
    expect(alerted(expectExact(() => ({ world: scene(), play }), { ticks: 20 }).world)).toBe(10);
  });

  it('does not follow the players to another level', () => {
    const world = scene();
    world.noise(bang);
    world.changeLevel({});
    expect(world.save().state.slices.noises).toEqual([]);
  });

  it('does not pile up while the clock is stopped', () => {
    const world = scene();
    world.setPhase('Paused');
    for (let count = 0; count < 200; count++) world.noise(bang);
    const save = world.save();
    unpackState(save);
    expect(save.state.slices.noises).toHaveLength(64);
  });
});
