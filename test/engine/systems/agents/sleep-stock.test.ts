import { createWorld } from 'gloam';
import { createGridHost } from 'gloam/grid';
import { expect, it } from 'vitest';
import { gameLevel } from '../../../../bench/game/worlds.js';
import { randomFrom, seedRandom } from '../../../../core/random.js';
import { playableRegion } from '../../../../engine/space/grid/playable-region.js';
import { isAsleep, wake } from '../../../../engine/systems/agents/sleep.js';
import { restoreWorld } from '../../../../engine/world/create-world.js';

const SEEDS = Array.from({ length: Number(process.env.FUZZ_SEEDS ?? 2) }, (_, index) => index + 1);
const DUTIES = ['sensing', 'evidence', 'thinking'];
const level = gameLevel(80);
const cells = playableRegion(level);

function stir(world, random, somewhere) {
  const [agent, player] = [random.pick(world.agents), random.pick(world.players)];
  if (player.isDead && random.chance(0.01)) player.respawn();
  if (!player.isDead && random.chance(0.01)) player.moveTo(somewhere());
  const deeds = [
    () => player.place(somewhere()),
    () => agent.report({ type: 'damage', amount: 70, from: player.id }),
    () => agent.report({ type: 'damage', amount: 500 }),
    () => agent.force('unconscious', { durationMs: 4000 }),
    () => agent.place(somewhere()),
    () => world.noise({ position: somewhere(), loudness: 0.8, range: 20 }),
    () => world.frighten({ position: somewhere(), range: 10, strength: 0.6 }),
    () => world.remove(agent.id),
    () => world.spawn('guard', { position: somewhere() }),
  ];
  if (random.chance(0.02)) random.pick(deeds)();
}

/** With `isWoken`, every agent sees to every duty on every turn. */
function play(seed, isWoken) {
  const random = randomFrom(seedRandom(seed, 'stock'));
  const somewhere = () => [random.pick(cells)].map(({ x, z }) => ({ x: x + 0.5, y: 0, z: z + 0.5 }))[0];
  const { engine, world } = restoreWorld(createWorld({ seed, host: createGridHost(level) }).save(), {});
  for (const id of ['ada', 'ben']) world.addPlayer(id, { position: somewhere() });
  for (let index = 0; index < 50; index++)
    world.spawn(index % 3 === 0 ? 'civilian' : 'guard', { position: somewhere() });
  const story = [];
  const asleep = DUTIES.map(() => 0);
  world.events$.subscribe((event) => story.push(JSON.stringify(event)));
  while (world.tick < 2500) {
    stir(world, random, somewhere);
    const { agents } = engine.sim.state;
    if (isWoken) for (const agent of agents) wake(agent);
    world.step(1);
    for (const [at, duty] of DUTIES.entries()) asleep[at] += Number(isAsleep(engine.sim, random.pick(agents), duty));
  }
  return { story, asleep, save: world.save() };
}

it.each(SEEDS)('gives the same stock game when agents sleep as when they never do, from seed %i', (seed) => {
  const [quick, woken] = [play(seed, false), play(seed, true)];
  const first = quick.story.findIndex((line, index) => line !== woken.story[index]);
  expect(quick.story[first]).toBe(woken.story[first]);
  expect(quick.save).toEqual(woken.save);
  expect(Math.min(...quick.asleep)).toBeGreaterThan(250);
  expect(quick.story.some((line) => line.includes('"agent.evidenceFound"'))).toBe(true);
});
