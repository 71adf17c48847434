import { describe, expect, it } from 'vitest';
import { enter, leave, obey, openWorld } from '../../examples/colyseus/game.js';

const at = (x, z) => ({ x, y: 0, z });

function runUntil(world, seconds, isDone) {
  for (let ticks = 0; ticks < seconds * 50 && !isDone(); ticks++) world.step(1);
  return isDone();
}

describe('the co-op rules', () => {
  it('let a knock bring a guard, who kills the player who is there and not the one who is away', () => {
    const world = openWorld(undefined, 1);
    const [ada, bo] = [enter(world, 'ada'), enter(world, 'bo')];
    for (const player of [ada, bo]) player.place(at(8.5, 9.5));
    leave(bo);
    expect(obey(world, ada, { type: 'knock' })).toBeNull();
    expect(runUntil(world, 40, () => ada.isDead)).toBe(true);
    expect(runUntil(world, 10, () => bo.health < 100)).toBe(false);
  });

  it('keep the dead still until a friend revives them or they respawn at the start', () => {
    const world = openWorld(undefined, 1);
    const [ada, bo] = [enter(world, 'ada'), enter(world, 'bo')];
    const start = ada.position;
    ada.place(at(4.5, 1.5));
    ada.force('Dead');
    obey(world, ada, { type: 'move', x: -1, z: 0, gait: 'Sprinting' });
    world.step(25);
    expect(ada.position).toEqual(at(4.5, 1.5));
    for (const type of ['use', 'knock']) expect(obey(world, ada, { type })).toMatch(/dead/i);
    expect(obey(world, bo, { type: 'use' })).toMatch(/within reach/);

    bo.place(at(3.5, 1.5));
    expect(obey(world, bo, { type: 'use' })).toBeNull();
    expect([ada.isDead, ada.position]).toEqual([false, at(4.5, 1.5)]);
    ada.force('Dead');
    expect(obey(world, ada, { type: 'respawn' })).toBeNull();
    expect([ada.isDead, ada.position]).toEqual([false, start]);
  });
});
