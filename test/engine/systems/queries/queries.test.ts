import { createWorld, defineContent, loadWorld, parseContent } from 'gloam';
import { createGridHost, parseTextLevel } from 'gloam/grid';
import { describe, expect, it } from 'vitest';

const at = (x, z, y = 0) => ({ x, y, z });
const gap = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const still = { director: { enabled: false }, archetypes: { guard: { patrolRadius: 0 } } };

/** A hall of 20 by 15 m, with a wall at x = 10 from z = 4 to z = 11. */
function hall(options = {}) {
  const rows = Array.from({ length: 15 }, (_, z) => `${'.'.repeat(10)}${z >= 4 && z < 11 ? '#' : '.'}${'.'.repeat(9)}`);
  const world = createWorld({
    seed: 1,
    content: still,
    host: createGridHost(parseTextLevel(rows.join('\n'))),
    ...options,
  });
  return { world, guard: world.spawn('guard', { id: 'g', position: at(12.5, 3.5), facing: at(1, 0) }) };
}

const line = { type: 'points', points: [at(1, 0), at(2, 0), at(4, 0)] };
const judge = (tests, contexts = {}, world = createWorld({ seed: 1 })) =>
  world.query({ generate: line, tests }, { agent: at(0, 0), ...contexts });
const scores = (...args) => judge(...args).items.map(({ score }) => Math.round(score * 100) / 100);
const rejections = (...args) => judge(...args).items.map(({ rejectedBy }) => rejectedBy);

describe('world.query', () => {
  const cover = {
    generate: { type: 'ring', around: 'agent', radius: 6, count: 24 },
    tests: [
      { type: 'pathLength', from: 'agent', prefer: 'least' },
      { type: 'visibleFrom', of: 'target', keep: false },
    ],
  };

  it('finds the hidden place with the shortest way, says why each other lost, and changes nothing', () => {
    const { world, guard } = hall();
    const [target, before] = [at(17.5, 7.5), world.hash()];
    const { best, items } = world.query(cover, { agent: 'g', target });
    expect(items).toHaveLength(24);
    for (const { position } of items) expect(gap(position, guard.position)).toBeCloseTo(6);
    const walk = (to) =>
      world.findPath(guard.position, to).reduce((sum, next, n, all) => sum + gap(next, all[n - 1] ?? next), 0);
    const kept = items.filter(({ rejectedBy }) => rejectedBy === null);
    expect(kept.length).toBeGreaterThan(1);
    for (const { position } of kept) expect(world.lineOfSight(target, position)).toBe(false);
    expect(walk(best)).toBeCloseTo(Math.min(...kept.map(({ position }) => walk(position))));
    expect(new Set(items.map(({ rejectedBy }) => rejectedBy))).toEqual(new Set([null, 'visibleFrom', 'reachable']));
    const reasons = items.map(({ why }) => why).join('\n');
    expect(reasons).toContain('visibleFrom is true, and must be false.');
    expect(reasons).toMatch(/It scores 0\.\d\d against 1\.00, chiefly on pathLength: [\d.]+ m against 6 m\./);
    expect(world.hash()).toBe(before);
  });

  it('runs the cheap tests first, so that a costly one sees only what they let through', () => {
    const asked = [];
    const world = createWorld({
      seed: 1,
      extensions: { queryTests: { dry: ({ position }) => asked.push(position.x) > 0 } },
    });
    expect(
      rejections(
        [
          { type: 'custom', name: 'dry' },
          { type: 'distance', max: 2 },
        ],
        {},
        world,
      ),
    ).toEqual([null, null, 'distance']);
    expect(asked).toEqual([1, 2]);
  });

  it('scores by preference, curve and weight', () => {
    expect(scores([{ type: 'distance', prefer: 'most' }])).toEqual([0, 0.33, 1]);
    expect(scores([{ type: 'distance', prefer: 'least', curve: 'square' }])).toEqual([1, 0.44, 0]);
    expect(scores([{ type: 'distance', prefer: 2 }])).toEqual([0.5, 1, 0]);
    expect(
      scores([
        { type: 'distance', prefer: 'most', weight: 3 },
        { type: 'distance', prefer: 'least' },
      ]),
    ).toEqual([0.25, 0.42, 0.75]);
  });

  it('filters by a range, its outside, a gain, an angle, a height, a claim and a way past', () => {
    const failing = (test, contexts) => rejections([test], contexts).map((by) => by !== null);
    expect(failing({ type: 'distance', min: 1.5, max: 3 })).toEqual([true, false, true]);
    expect(failing({ type: 'distance', min: 1.5, max: 3, keep: false })).toEqual([false, true, false]);
    expect(failing({ type: 'distance', from: 'foe', relativeTo: 'agent', min: 2 }, { foe: at(-5, 0) })).toEqual([
      true,
      false,
      false,
    ]);
    expect(failing({ type: 'direction', from: 'foe', towards: 'agent', min: 90 }, { foe: at(3, 0) })).toEqual([
      true,
      true,
      false,
    ]);
    expect(failing({ type: 'height', from: 'foe', min: 1 }, { foe: at(0, 0, 3) })).toEqual([true, true, true]);
    expect(failing({ type: 'claimed', keep: false, within: 0.5 }, { claims: [at(2, 0), at(4, 0.2)] })).toEqual([
      false,
      true,
      true,
    ]);
    expect(failing({ type: 'pathClearance', of: 'foe', min: 1 }, { foe: at(3.2, 0.2) })).toEqual([false, false, true]);
  });

  it('prefers the dark', () => {
    const world = createWorld({ seed: 1, content: { perception: { ambientLight: 0 } } });
    world.lights.add({ id: 'lamp', position: at(0, 0), range: 5 });
    expect(judge([{ type: 'light', prefer: 'least' }], {}, world).best).toEqual(at(4, 0));
  });

  it('generates a grid, reachable floor, hiding spots and a game’s own places', () => {
    const { world } = hall({
      extensions: { queryGenerators: { altars: ({ around }) => [at(around.x + 1, around.z)] } },
    });
    world.hidingSpots.add({ id: 'near', position: at(14.5, 3.5) });
    world.hidingSpots.add({ id: 'far', position: at(1.5, 13.5) });
    const places = (generate) =>
      world.query({ generate }, { agent: 'g' }).items.flatMap((item) => (item.rejectedBy ? [] : item.position));
    expect(places({ type: 'grid', radius: 1, spacing: 1 })).toHaveLength(5);
    expect(places({ type: 'floor', radius: 3, count: 30 })).toHaveLength(30);
    expect(places({ type: 'hidingSpots', radius: 5 })).toEqual([at(14.5, 3.5)]);
    expect(places({ type: 'custom', name: 'altars' })).toEqual([at(13.5, 3.5)]);
  });

  it('takes only the nearer friends for an agent’s allies in a mob', () => {
    const world = createWorld({ seed: 1, content: still });
    world.spawn('guard', { id: 'g' });
    for (const x of [3, 15]) world.spawn('guard', { position: at(x, 0) });
    const generate = { type: 'points', points: [at(3, 0), at(15, 0)] };
    const query = { generate, tests: [{ type: 'claimed', of: 'allies', keep: false }] };
    const taken = () => world.query(query, { agent: 'g' }).items.map(({ rejectedBy }) => rejectedBy !== null);
    expect(taken()).toEqual([true, true]);
    for (let index = 0; index < 64; index++) world.spawn('guard', { position: at(-12, index / 8) });
    expect(taken()).toEqual([true, false]);
  });

  it('gives an agent’s own target, allies and keys as contexts, and takes a query from the content by name', () => {
    const { world, guard } = hall();
    world.addPlayer('ada', { position: at(18.5, 5.5) });
    while (guard.target === null) world.step(1);
    const { best } = world.query('cover', { agent: 'g' });
    expect(world.lineOfSight(best, at(18.5, 5.5))).toBe(false);
    const ring = { generate: { type: 'ring', around: 'lastKnownLocation', radius: 1, count: 1 } };
    expect(gap(world.query(ring, { agent: 'g' }).best, at(18.5, 5.5))).toBeCloseTo(1);
    const flank = world.query('flank', { agent: 'g' }).best;
    world.spawn('guard', { position: flank });
    expect(gap(world.query('flank', { agent: 'g' }).best, flank)).toBeGreaterThan(1.5);
  });

  it.each([
    [{ generate: { type: 'rnig' } }, {}, /cannot be "rnig"\. Did you mean "ring"\?/],
    [{ generate: { type: 'ring', raduis: 3 } }, {}, /no key "raduis"/],
    [{ generate: { type: 'grid', radius: 500 } }, {}, /limit of 2000 points/],
    [{ generate: line, tests: [{ type: 'distance' }] }, {}, /needs a min, a max or prefer/],
    [
      { generate: line, tests: [{ type: 'visibleFrom', of: 'traget' }] },
      { target: at(0, 0) },
      /context "traget".*"target"/,
    ],
    ['cover', { agent: 'nobody' }, /"nobody", which is no player or agent/],
    ['covre', {}, /Did you mean "cover"/],
  ])('refuses %j', (query, contexts, message) => {
    expect(() => createWorld({ seed: 1 }).query(query, contexts)).toThrow(message);
  });

  it('is content, checked at load', () => {
    const yaml =
      'queries:\n  dark:\n    generate: { type: floor }\n    tests:\n      - { type: light, prefer: least }\n';
    expect(parseContent(yaml, 'q.yaml').queries.dark.generate.count).toBe(24);
    const own = { queries: { wet: { generate: line, tests: [{ type: 'custom', name: 'wetness' }] } } };
    expect(() => createWorld({ seed: 1, content: own })).toThrow(/query test "wetness"/);
    expect(() =>
      defineContent({
        trees: { agent: { type: 'task', name: 'runQuery', params: { query: 'nope', key: 'lastKnownLocation' } } },
      }),
    ).toThrow(/nope/);
  });
});

describe('runQuery', () => {
  const sequence = (...children) => ({ type: 'sequence', children });
  const task = (name, params) => ({ type: 'task', name, params });
  const seeking = (queryWorkPerTick, tests = [{ type: 'pathLength', prefer: 'most' }]) => ({
    ...still,
    queryWorkPerTick,
    queries: { far: { generate: { type: 'ring', radius: 4, count: 12 }, tests } },
    trees: { seek: sequence(task('runQuery', { query: 'far', key: 'goal' }), task('wait')) },
    archetypes: { guard: { tree: 'seek', keys: { goal: 'vector' } } },
  });

  it('spreads its work over ticks, is exact when saved in the middle, and gives the answer of an unhurried run', () => {
    const [quick, slow] = [hall({ content: seeking(1e6) }), hall({ content: seeking(50) })];
    let loaded = slow.world;
    for (let tick = 0; tick < 25; tick++) {
      for (const world of [quick.world, slow.world]) world.step(1);
      if (loaded !== slow.world) loaded.step(1);
      expect(loaded.hash()).toBe(slow.world.hash());
      loaded = loadWorld(JSON.stringify(loaded.save()));
      if (tick === 6)
        expect([quick.guard.blackboard.goal, slow.guard.blackboard.goal]).toEqual([expect.anything(), null]);
    }
    expect(slow.guard.blackboard.goal).toEqual(quick.guard.blackboard.goal);
    expect(loaded.explainQuery('g')).toMatchObject({ name: 'far', best: quick.guard.blackboard.goal });
  });

  it('puts a costly filter only to the best points, until one passes', () => {
    const asked = [];
    const extensions = { queryTests: { dry: ({ position }) => asked.push(position) > 2 } };
    const { world, guard } = hall({
      extensions,
      content: seeking(1e6, [
        { type: 'custom', name: 'dry' },
        { type: 'direction', towards: 'ahead', prefer: 'least' },
      ]),
    });
    world.step(5);
    expect(asked).toHaveLength(3);
    expect(guard.blackboard.goal).toEqual(asked[2]);
  });

  it('reports a game’s test that throws, and fails', () => {
    const dry = () => {
      throw new Error('no map');
    };
    const { world, guard } = hall({
      extensions: { queryTests: { dry } },
      content: seeking(1e6, [{ type: 'custom', name: 'dry' }]),
    });
    const errors = [];
    world.on('error', (error) => errors.push(error));
    world.step(5);
    expect(errors).toMatchObject([{ source: 'queries.far', message: 'no map' }]);
    expect(guard.blackboard.goal).toBeNull();
  });

  it('leaves nothing behind when its agent is removed', () => {
    const { world } = hall({ content: seeking(50) });
    world.step(6);
    expect(world.save().state.slices.queries.waiting).toHaveLength(1);
    world.remove('g');
    expect(world.save().state.slices.queries).toMatchObject({ waiting: [], answers: [], latest: [] });
  });
});

it('lets a game’s task ask the world what a stock one can', () => {
  let answers;
  function ask({ surroundings, agent }) {
    answers = {
      sees: surroundings.lineOfSight(at(12.5, 7.5), at(8.5, 7.5)),
      light: surroundings.lightAt(agent.position),
      corners: surroundings.findPath(at(12.5, 7.5), at(8.5, 7.5)).length,
      isMuffled: surroundings.soundDistance(at(12.5, 7.5), at(8.5, 7.5), 30) > 6,
      near: surroundings.nearby(agent.position, 2).map(({ id }) => id),
      doors: surroundings.places('doors'),
      beliefs: surroundings.beliefs(),
      best: surroundings.query({ generate: { type: 'ring', radius: 1, count: 1 } }).best,
    };
    return 'running';
  }
  const content = { ...still, trees: { ask: { type: 'task', name: 'ask' } }, archetypes: { guard: { tree: 'ask' } } };
  hall({ content, extensions: { tasks: { ask } } }).world.step(5);
  expect(answers).toEqual({
    sees: false,
    light: 1,
    corners: 4,
    isMuffled: true,
    near: ['g'],
    doors: [],
    beliefs: [],
    best: at(13.5, 3.5),
  });
});
