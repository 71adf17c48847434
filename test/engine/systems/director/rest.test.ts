import { describe, expect, it } from 'vitest';
import { expectExact } from '../../../support/exact.js';
import { at, house, only } from './house.js';

/** A guard's round leads through the room in which Ada has just been through a peak. */
function afterPeak({ rest = {}, guard = {} } = {}) {
  const scene = house({ content: only({ pacing: {}, stress: {}, rest }, { archetypes: { guard } }) });
  const { world, ada } = scene;
  world.routes.add({ id: 'round', points: [at(22.5, 6.5), at(3.5, 6.5), at(3.5, 1.5)] });
  const agent = world.spawn('guard', { position: at(30.5, 2.5), facing: at(-1, 0), route: 'round' });
  ada.report({ type: 'damage', amount: 65 });
  return { ...scene, guard: agent };
}

describe('in a rest', () => {
  it('a guard who would have walked in goes elsewhere on foot, and then takes up its round again', () => {
    const { guard, wait, of, director } = afterPeak();
    let [last, longest] = [guard.position, 0];
    for (let step = 0; step < 180; step++) {
      wait(200);
      longest = Math.max(longest, Math.hypot(guard.position.x - last.x, guard.position.z - last.z));
      last = guard.position;
    }
    expect([director.band, of('agent.sightGained'), longest < 1]).toEqual(['resolution', [], true]);
    expect([guard.explain().director.order, director.explain().rest.reason]).toEqual(['rest', 'steering']);
    wait(50_000);
    expect(of('attack.started').length).toBeGreaterThan(0);
  });

  it.each([{ rest: { enabled: false } }, { guard: { givesWay: false } }])('it does walk in with %j', (options) => {
    const { wait, of } = afterPeak(options);
    wait(36_000);
    expect(of('attack.started').length).toBeGreaterThan(0);
  });

  it('a guard in view keeps moving, and one who is walked into still fights', () => {
    const { guard, ada, wait, of } = afterPeak();
    wait(9000);
    guard.place(at(10.5, 5.5), at(1, 0));
    wait(1500);
    expect(Math.hypot(guard.position.x - 10.5, guard.position.z - 5.5)).toBeGreaterThan(1.5);
    for (let step = 0; step < 40 && of('attack.started').length === 0; step++) {
      const { position, facing } = guard;
      ada.place(at(position.x + facing.x, position.z + facing.z));
      wait(100);
    }
    expect(of('attack.started').length).toBe(1);
  });

  it('a noise gets only a glance', () => {
    const { world, guard, wait } = afterPeak();
    wait(9000);
    world.noise({ position: at(guard.position.x, guard.position.z), loudness: 1, range: 30 });
    wait(700);
    expect(guard.mode).toBe('investigating');
    wait(1300);
    expect(guard.mode).toBe('returning');
  });

  it('a guard who is called off a find leaves it until the rest is over, and does not dither', () => {
    const { world, guard, ada, wait, of, director } = afterPeak();
    wait(9000);
    const { position, facing } = guard;
    const victim = world.spawn('guard', { position: at(position.x + facing.x * 2, position.z + facing.z * 2) });
    victim.force('dead');
    wait(20_000);
    const glances = of('agent.modeChanged').filter(({ to }) => to === 'investigating');
    expect([director.band, of('agent.evidenceFound').length, glances.length]).toEqual(['resolution', 1, 1]);
    ada.force('InCutscene');
    world.setContent({ ...world.content, director: { ...world.content.director, enabled: false } });
    wait(30_000);
    expect(of('agent.evidenceHandled')).toMatchObject([{ agent: guard.id }]);
  });
});

it('is saved exactly', () => {
  const { world } = expectExact(() => ({ world: afterPeak().world }), { ticks: 700, every: 47 });
  expect(world.agents[0].explain().director.order).toBe('rest');
});
