import fc from 'fast-check';
import { createWorld, loadWorld, replay } from 'gloam';
import { expect, it } from 'vitest';
import { finish } from '../../../core/job.js';
import { Capture } from '../../../engine/world/saves/capture.js';
import { checksumOf } from '../../../engine/world/saves/documents.js';
import { pack, unpack } from '../../../engine/world/saves/packing.js';
import { withoutTables } from '../../../engine/world/saves/tables.js';
import { reload } from '../../support/exact.js';

const reverseKeys = (_key, value) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).reverse())
    : value;
const reversed = (value) => JSON.parse(JSON.stringify(value), reverseKeys);
const refusal = (text) => expect.objectContaining({ code: 'invalid-save', message: expect.stringContaining(text) });

function packed(values, capture = new Capture()) {
  capture.clear();
  for (const value of values) capture.add(value);
  return finish(pack(capture));
}

it('gives back any values from their packing, which the order of their keys does not change', () => {
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        null,
        true,
        false,
        0,
        -1,
        -2,
        1.5,
        2 ** 26 - 1,
        2 ** 26,
        2 ** 31,
        2 ** 53,
        '',
        'a',
        '1.5',
        '\ud800',
      ),
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number || 0),
      fc.array(tie('json'), { maxLength: 6 }),
      fc.dictionary(fc.constantFrom('a', 'b', '', 'constructor', '7', '10'), tie('json'), { noNullPrototype: true }),
    ),
  }));
  const used = new Capture();
  const property = fc.property(fc.array(json, { minLength: 1 }), (some) => {
    const values = [...some, ...some];
    expect(JSON.stringify(unpack(reversed(packed(values, used))), sortKeys)).toBe(JSON.stringify(values, sortKeys));
    expect(checksumOf(packed(reversed(values)))).toBe(checksumOf(packed(values, used)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

function sortKeys(_key, value) {
  const isRecord = value && typeof value === 'object' && !Array.isArray(value);
  return isRecord ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

it('packs very long lists and records', () => {
  const list = Array.from({ length: 200_000 }, (_, index) => (index % 3 ? index : index / 7));
  const values = [list, Object.fromEntries(list.slice(0, 60_000).map((value) => [`key ${value}`, value]))];
  const capture = new Capture();
  expect(JSON.stringify(unpack(packed(values, capture)))).toBe(JSON.stringify(values));
  expect(unpack(packed([{ a: 1, b: undefined }], capture))).toStrictEqual([{ a: 1 }]);
});

it('captures nothing that JSON would lose', () => {
  const circle = { list: [] };
  circle.list.push(circle, circle);
  const reserved = JSON.parse('{"__proto__":1}');
  for (const value of [
    Number.NaN,
    Infinity,
    [undefined],
    Array(2000),
    () => {},
    1n,
    new Map(),
    new Date(),
    circle,
    reserved,
  ])
    expect(() => packed([{ value }])).toThrow();
});

it('reads the tables of format 2', () => {
  const templates = [{ list: [1, 2], at: { z: 0, x: 0 }, name: 'a' }];
  const rows = [[], [0, [1, 5], 1, [0, null], 2, {}, 'more', { whole: [3] }], [1, { whole: {} }]];
  const table = { path: ['slices', 'things'], keys: ['p', 'q', 'r'], templates, kinds: [0, 0, 0], rows };
  expect(withoutTables({ state: { slices: { things: null } }, tables: [table] })).toStrictEqual({
    state: {
      slices: {
        things: {
          p: templates[0],
          q: { list: [null, 2], at: { z: 5, x: 0 }, more: [3] },
          r: { list: {}, at: { z: 0, x: 0 }, name: 'a' },
        },
      },
    },
  });
});

function crowd(options = {}, count = 120) {
  const world = createWorld({ seed: 1, ...options });
  for (let n = 0; n < count; n++)
    world.spawn(n % 3 ? 'guard' : 'civilian', { position: { x: (n % 12) * 9, y: 0, z: Math.floor(n / 12) * 9 } });
  world.addPlayer('ada', { position: { x: 20, y: 0, z: 22 } });
  return world;
}

it('saves a thousand agents in under 1,000 bytes each', () => {
  const world = crowd({}, 1000);
  world.step(300);
  expect(JSON.stringify(world.save()).length / 1000).toBeLessThan(1000);
});

it('plays on exactly from a crowd’s save', () => {
  const world = crowd();
  world.step(300);
  const loaded = reload(world);
  expect(loaded.hash()).toBe(world.hash());
  expect(loaded.agents.map((agent) => agent.explain())).toEqual(world.agents.map((agent) => agent.explain()));
  for (const each of [world, loaded]) each.step(100);
  expect(loaded.save()).toEqual(world.save());
});

it('names the place in a crowd where a game has put what is not JSON', () => {
  const spoil = ({ agent, memory }) => {
    if (agent.id === 'guard-50') memory.seen = new Map();
    return 'running';
  };
  const world = crowd({
    content: { trees: { spoil: { type: 'task', name: 'spoil' } }, archetypes: { guard: { tree: 'spoil' } } },
    extensions: { tasks: { spoil } },
  });
  world.on('error', () => {});
  world.step(5);
  expect(() => world.save()).toThrow(/agents\[49\].*seen is a Map/);
});

it('rewinds to, and exports, a snapshot that the journal has yet to file', () => {
  const world = crowd();
  const journal = world.record({ snapshotEveryMs: 400 });
  world.step(20);
  const hash = world.hash();
  expect(journal.export().hashes).toEqual([[20, hash]]);
  world.step(21);
  expect(replay(journal.export())).toMatchObject({ diverged: null, hash: world.hash() });
  journal.rewind(20);
  expect(loadWorld(world.save()).hash()).toBe(hash);
});

it('refuses a crowd’s save whose packing is damaged, even with no checksum to go by', () => {
  const save = crowd().save();
  const { codes, count, pool, shapes } = save.packed;
  const faults = [
    { codes: codes.slice(0, -9) },
    { codes: `${codes}a` },
    { codes: `${codes.slice(0, 99)} ${codes.slice(100)}` },
    { count: count - 1 },
    { count: 2 ** 40 },
    { pool: pool.slice(0, -1) },
    { pool: [{}, ...pool.slice(1)] },
    { shapes: shapes.slice(0, -1) },
  ];
  for (const fault of faults) {
    const damaged = { ...save, packed: { ...save.packed, ...fault } };
    expect(() => loadWorld(damaged)).toThrow(refusal('checksum'));
    expect(() => loadWorld(damaged, { checksum: false })).toThrow(refusal('garbled'));
  }
});

it('gives a game’s tasks their keys in their own order, after a database has reordered a crowd’s save', () => {
  const orders = new Set();
  const note = ({ agent, memory }) => {
    memory.notes ??= agent.id === 'guard-50' ? { b: 1, a: 1 } : { a: 1, b: 1 };
    orders.add(`${agent.id === 'guard-50'} ${Object.keys(memory.notes)}`);
    return 'running';
  };
  const extensions = { tasks: { note } };
  const content = { trees: { note: { type: 'task', name: 'note' } }, archetypes: { guard: { tree: 'note' } } };
  const world = crowd({ content, extensions });
  world.step(30);
  orders.clear();
  loadWorld(reversed(world.save()), { extensions }).step(30);
  expect(orders).toEqual(new Set(['true b,a', 'false a,b']));
});

it.each([
  ['a tick', (world) => world.step()],
  ['a command', (world) => world.remove(world.agents.at(-1).id)],
  ['a rewind', (world) => world.journal.rewind(3)],
  [
    'a tick after the journal has stopped',
    (world) => {
      world.journal.stop();
      world.step(10);
    },
  ],
  ['a save', (world) => world.save()],
])('snapshots a crowd as it was at one tick, though %s comes while it is half copied', (_, change) => {
  const world = crowd();
  const journal = world.record({ snapshotEveryMs: 400 });
  world.step(20);
  const hash = world.hash();
  change(world);
  expect(journal.export().hashes).toEqual([[20, hash]]);
  expect(replay(journal.export()).diverged).toBe(null);
});

it('goes on recording a crowd whose second half is not JSON', () => {
  const spoil = ({ agent, memory }) => {
    if (agent.id === 'guard-110') memory.seen = new Map();
    return 'running';
  };
  const world = crowd({
    content: { trees: { spoil: { type: 'task', name: 'spoil' } }, archetypes: { guard: { tree: 'spoil' } } },
    extensions: { tasks: { spoil } },
  });
  const errors = [];
  world.on('error', ({ message }) => errors.push(message));
  const journal = world.record({ snapshotEveryMs: 1000 });
  world.step(105);
  expect(errors).toEqual([expect.stringContaining('seen is a Map')]);
  expect(journal.export()).toMatchObject({ lastTick: 105, hashes: [] });
});
