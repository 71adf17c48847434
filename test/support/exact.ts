import { loadWorld } from 'gloam';
import { expect } from 'vitest';

const reverseKeys = (_key, value) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).reverse())
    : value;

/** Through JSON, and with the state's keys in another order, as a database might hand them back. */
export function reload(world, options = {}) {
  const save = world.save();
  return loadWorld(
    { ...JSON.parse(JSON.stringify(save)), state: JSON.parse(JSON.stringify(save.state), reverseKeys) },
    options,
  );
}

/**
 * Runs a story straight through, and again with a save and a load every `every` ticks: the events and the hash must be
 * the same. `begin()` returns `{ world, play }`, and `play(world)` gives a tick's commands. Returns the straight run.
 */
export function expectExact(begin, { ticks, every = 1, options = {} }) {
  const [straight, saved] = [false, true].map((saves) => {
    let { world, play } = begin();
    const events = [];
    const listen = () => world.events$.subscribe((event) => events.push(event));
    listen();
    for (let tick = 1; tick <= ticks; tick++) {
      play?.(world);
      world.step(1);
      if (saves && tick % every === 0) {
        world = reload(world, options);
        listen();
      }
    }
    return { world, events: JSON.parse(JSON.stringify(events)) };
  });
  const first = straight.events.findIndex(
    (event, index) => JSON.stringify(event, sortKeys) !== JSON.stringify(saved.events[index], sortKeys),
  );
  expect(saved.events[first]).toEqual(straight.events[first]);
  expect(saved.events.length).toBe(straight.events.length);
  expect(JSON.parse(JSON.stringify(saved.world.save()))).toEqual(JSON.parse(JSON.stringify(straight.world.save())));
  expect(saved.world.hash()).toBe(straight.world.hash());
  return straight;
}

function sortKeys(_key, value) {
  const isRecord = value && typeof value === 'object' && !Array.isArray(value);
  return isRecord ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
