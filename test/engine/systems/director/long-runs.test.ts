import { createWorld, defineContent } from 'gloam';
import { describe, expect, it } from 'vitest';
import { unpackState } from '../../../../engine/world/saves/packed-state.js';
import { expectExact } from '../../../support/exact.js';
import { at, house, play } from './house.js';
import { mostFlashes, observe } from './observer.js';

describe('twenty minutes of the default content', () => {
  it.each([1, 2, 4])('are fair and have a rhythm, for %i players', (players) => {
    const { world, director, of } = house({ seed: players + 10, players, content: { tickMs: 50 } });
    const faults = observe(world);
    const light = [];
    while (world.timeMs < 1_200_000) {
      play(world);
      world.step();
      light.push([world.timeMs, director.ambientLight]);
    }
    expect(faults).toEqual([]);
    expect(mostFlashes(light)).toBeLessThanOrEqual(3);
    const changes = of('pacing.bandChanged');
    const rests = changes.filter(({ to }, index) => to === 'calm' && changes[index - 2].to === 'climax');
    expect(new Set(changes.map(({ to }) => to)).size).toBe(6);
    expect(rests.length).toBeGreaterThanOrEqual(3);
    for (const type of ['encounter.started', 'scare.started', 'light.effectStarted', 'room.mutated', 'cue.ended'])
      expect(of(type).length, type).toBeGreaterThan(0);
  });

  it('do something on bare open ground', () => {
    const world = createWorld({ seed: 1, content: { tickMs: 250 } });
    const types = new Set();
    world.events$.subscribe(({ type }) => types.add(type));
    world.addPlayer('ada');
    world.step(4800);
    expect([...types]).toEqual(
      expect.arrayContaining(['scare.started', 'light.effectStarted', 'rareEvent.started', 'encounter.waiting']),
    );
  });
});

it('has an observer that notices unfair play', () => {
  const { world, director } = house();
  const faults = observe(world);
  director.requestScare({ force: true });
  for (const x of [5.5, 38.5]) world.spawn('guard', { position: at(x, 3.5) });
  expect(faults.map((fault) => fault.replace(/^\S+ \S+ /, ''))).toEqual([
    'in calm',
    'in sight',
    'too near',
    'unreachable',
  ]);
});

it('is exact when saved at every tick, with every system busy', () => {
  const brief = (minMs, maxMs, rest) => ({ minMs, maxMs, ...rest });
  const busy = { encounterRate: 1, scareRate: 1 };
  const director = {
    pacing: {
      bands: {
        calm: brief(500, 1000),
        exploration: brief(500, 2000, busy),
        tension: brief(500, 9000, busy),
        resolution: brief(3000, 4000),
      },
    },
    scares: { cooldownMs: 1000 },
    encounters: { cooldownMs: 4000, confirm: true },
    environment: { lightRate: 2, lightCooldownMs: 5000 },
    mutations: { rate: 1, cooldownMs: 4000, revertAfterMs: 5000 },
    drift: { rates: { relaxed: 0.5 }, cooldownMs: 2000 },
    rareEvents: { rate: 2, cooldownMs: 9000, events: { drip: { cues: [{ kind: 'drip' }] } } },
    playstyle: { minPlayedMs: 3000, windowMs: 9000, dwellMs: 1000 },
  };
  const script = (world) => {
    play(world);
    const { director, tick } = world;
    if (tick % 10 === 0)
      for (let n = 1; n < 9; n++) for (const kind of ['encounter', 'retirement']) director.confirm(`${kind}-${n}`);
    if (tick === 20) director.pinAtmosphere('terror', { player: 'bo', durationMs: 3000 });
    if (tick === 60) director.pinBand('tension', { durationMs: 2500 });
    if (tick === 90) director.setQuality(0.5);
    if (tick === 150) world.player('ada').report({ type: 'damage', amount: 70 });
    if (tick === 330) world.remove('bo');
  };
  const content = defineContent({ tickMs: 100, director });
  const begin = () => ({ world: house({ seed: 3, players: 2, content }).world, play: script });
  const { events } = expectExact(begin, { ticks: 400, options: { content } });
  const wanted = [
    'scare.ended',
    'encounter.started',
    'room.reverted',
    'light.effectEnded',
    'rareEvent.started',
    'playstyle.changed',
    'difficulty.changed',
  ];
  expect([...new Set(events.map(({ type }) => type))]).toEqual(expect.arrayContaining(wanted));
});

it('is not changed by being asked why', () => {
  const [asked, left] = [true, false].map((asks) => {
    const { world, director } = house({ content: { tickMs: 100 } });
    for (let second = 0; second < 200; second++) {
      play(world);
      world.step(10);
      if (asks) [director.explain(), director.explainSpawn(at(30, 12))];
    }
    return world.hash();
  });
  expect(asked).toBe(left);
});

it('does not grow its save over eight hours', { timeout: 60_000 }, () => {
  const { world, events } = house({ content: { tickMs: 1000 } });
  const sizes = [];
  for (let hour = 1; hour <= 8; hour++) {
    while (world.timeMs < hour * 3_600_000) {
      play(world);
      world.step();
    }
    const { agents, ...rest } = unpackState(world.save());
    expect(agents.length).toBeLessThanOrEqual(30);
    sizes.push(JSON.stringify(rest).length);
    events.length = 0;
  }
  expect(Math.max(...sizes.slice(4))).toBeLessThan(1.25 * Math.max(...sizes.slice(0, 2)));
});
