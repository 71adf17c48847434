import { createPerceptionMemory, defaultSenses, perceptionEvents } from 'gloam/streams';
import { Subject } from 'rxjs';
import { expect, it } from 'vitest';
import { randomFrom, seedRandom } from '../../core/random.js';
import { fadedMemory, quietUntilMs } from '../../streams/perception/fading.js';

const HERE = { x: 0, y: 0, z: 0 };

function observer(senses) {
  const [memory, looks$, edges] = [createPerceptionMemory(), new Subject(), []];
  let nowMs = 0;
  looks$.pipe(perceptionEvents(memory, senses)).subscribe((edge) => edges.push({ ...edge, nowMs }));
  function look(observation) {
    ({ nowMs } = observation);
    looks$.next(observation);
  }
  return { memory, edges, look };
}

function randomSenses(random) {
  const awareness = {
    ...defaultSenses.awareness,
    decayPerSecond: random.pick([0, random.between(0.01, 0.5)]),
    hysteresis: random.between(0, 0.3),
    reactionMs: random.between(0, 1500),
    switchCooldownMs: random.between(0, 6000),
    grudgeMs: random.between(0, 6000),
  };
  const fear = { ...defaultSenses.fear, decayPerSecond: random.between(0.01, 0.3), hysteresis: random.between(0, 0.3) };
  return { ...defaultSenses, awareness, fear };
}

const randomSensation = (random) => ({
  sense: random.pick(['sight', 'hearing', 'damage', 'team']),
  source: random.pick(['ada', 'ben', null]),
  strength: random.between(0.05, 1),
  location: { x: random.between(0, 9), y: 0, z: 0 },
  maxAgeMs: random.between(500, 20_000),
});

const amountsIn = ({ fear, beliefs }) => [fear, ...beliefs.flatMap(({ awareness, score }) => [awareness, score])];

it('gives the same edges and amounts when the quiet looks are left out', () => {
  let [skipped, edges] = [0, 0];
  for (let seed = 1; seed <= 60; seed++) {
    const random = randomFrom(seedRandom(seed, 'fading'));
    const senses = randomSenses(random);
    const [eager, lazy] = [observer(senses), observer(senses)];
    for (let nowMs = 100; nowMs <= 60_000; nowMs += 100) {
      const sensations = random.chance(0.03) ? [randomSensation(random), randomSensation(random)] : [];
      const fright = sensations.length > 0 ? random.between(-0.5, 1) : 0;
      const observation = { nowMs, position: HERE, sensations, fright };
      eager.look(observation);
      if (sensations.length > 0 || nowMs >= quietUntilMs(lazy.memory, senses)) lazy.look(observation);
      else if (lazy.memory.observedMs >= 0) skipped++;
      const wanted = amountsIn(eager.memory);
      const errors = amountsIn(fadedMemory(lazy.memory, nowMs)).map((value, at) => Math.abs(value - wanted[at]));
      if (errors.length !== wanted.length || Math.max(...errors) > 1e-9)
        expect.fail(`Seed ${seed} differs at ${nowMs} ms.`);
    }
    expect(lazy.edges).toEqual(eager.edges);
    edges += eager.edges.length;
  }
  expect(edges).toBeGreaterThan(3000);
  expect(skipped).toBeGreaterThan((60 * 600) / 2);
});
