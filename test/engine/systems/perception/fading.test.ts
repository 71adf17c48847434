import { createWorld, loadWorld } from 'gloam';
import { describe, expect, it } from 'vitest';
import { isAsleep } from '../../../../engine/systems/agents/sleep.js';
import { restoreWorld } from '../../../../engine/world/create-world.js';

const at = (x, z) => ({ x, y: 0, z });
const task = (name, params) => ({ type: 'task', name, params });
const perceiving = (node) => ({ ...node, services: [{ name: 'updatePerception' }] });

const contentWith = (tree, { decayPerSecond = 0.05, keys = {} } = {}) => ({
  director: { enabled: false },
  trees: { still: tree },
  archetypes: {
    guard: { tree: 'still', keys, awareness: { decayPerSecond }, fear: { courage: 0, decayPerSecond: 0.1 } },
  },
});

/** A guard who heard a noise two seconds ago, and has sensed nothing since. */
function startled(content = contentWith(perceiving(task('wait'))), extensions = {}) {
  const { engine, world } = restoreWorld(createWorld({ seed: 1, content, extensions }).save(), { extensions });
  world.addPlayer('ada', { position: at(0, -25) });
  const guard = world.spawn('guard', { id: 'tom' });
  world.noise({ position: at(0, 1), loudness: 1, range: 40, source: 'ada' });
  world.step(100);
  return { world, guard, sim: engine.sim };
}

describe('a belief that is only fading', () => {
  it('costs no turn of the senses or the tree, and still shows its amounts as of now', () => {
    const { world, guard, sim } = startled();
    const [before, stored] = [guard.awarenessAmount, JSON.stringify(sim.state.agents)];
    world.step(100);
    expect(JSON.stringify(sim.state.agents)).toBe(stored);
    expect(['sensing', 'thinking'].map((duty) => isAsleep(sim, sim.state.agents[0], duty))).toEqual([true, true]);
    const amount = guard.awarenessAmount;
    expect(amount).toBeCloseTo(before - 0.1, 12);
    expect(guard.explain().beliefs).toMatchObject([{ awareness: amount, score: amount }]);
    expect(guard.blackboard).toMatchObject({
      accumulatedAwareness: amount,
      candidateScore: amount,
      normalizedCandidateScore: amount / 2,
    });
    expect(loadWorld(JSON.stringify(world.save())).agent('tom').blackboard).toEqual(guard.blackboard);
  });

  it('trips a comparison on the turn at which it falls past the value', () => {
    const params = { key: 'accumulatedAwareness', op: '>', value: 0.6 };
    const above = { type: 'condition', name: 'compare', params, abort: 'both', child: task('wait') };
    const { world, guard } = startled(contentWith(perceiving({ type: 'selector', children: [above, task('wait')] })));
    while (guard.explain().tree.summary.includes('accumulatedAwareness > 0.6 > wait') && world.tick < 500)
      world.step(1);
    expect(guard.awarenessAmount).toBeCloseTo(0.5975, 2);
  });

  it('is a plain number to a game’s own task, however that reads it', () => {
    const seen = [];
    function peek({ get, blackboard, agent, surroundings }) {
      seen.push([
        get('candidateScore'),
        blackboard.accumulatedAwareness,
        agent.awarenessAmount,
        surroundings.beliefs()[0]?.awareness,
      ]);
      return 'running';
    }
    const { guard } = startled(contentWith(perceiving(task('peek'))), { tasks: { peek } });
    expect(guard.awarenessAmount).toBeLessThan(0.75);
    expect(seen.at(-1)).toEqual(Array(4).fill(guard.awarenessAmount));
  });

  it('is a plain number to a game’s own condition after one has thrown', () => {
    const seen = [];
    function faulty({ blackboard, nowMs }) {
      seen.push(blackboard.accumulatedAwareness);
      if (nowMs > 2000) throw new Error('a bug');
      return false;
    }
    const gate = { type: 'condition', name: 'faulty', abort: 'both', child: task('wait') };
    const tree = perceiving({ type: 'selector', children: [gate, task('wait')] });
    const { world, guard } = startled(contentWith(tree), { conditions: { faulty } });
    world.on('error', () => {});
    world.step(25);
    expect(seen.at(-1)).toBe(guard.awarenessAmount);
  });

  it('holds still in its keys between the runs of a service with an interval', () => {
    const services = [{ name: 'updatePerception', intervalMs: 1500 }];
    const { world, guard } = startled(contentWith({ ...task('wait'), services }));
    const written = guard.blackboard.accumulatedAwareness;
    world.step(25);
    expect(guard.blackboard.accumulatedAwareness).toBe(written);
    world.step(75);
    expect(guard.blackboard.accumulatedAwareness).toBeCloseTo(written - 0.075, 12);
  });

  it('keeps its last amounts on the handle of a removed agent, even once the archetype is gone', () => {
    const content = contentWith(perceiving(task('wait')));
    const { world } = startled({ ...content, archetypes: { ...content.archetypes, extra: { extends: 'guard' } } });
    const extra = world.spawn('extra', { position: at(2, 0) });
    world.noise({ position: at(2, 1), loudness: 1, range: 40, source: 'ada' });
    world.frighten({ position: extra.position, range: 1, strength: 0.5 });
    world.step(100);
    const amounts = () => [extra.awarenessAmount, extra.fearAmount, extra.blackboard.accumulatedAwareness];
    const last = amounts();
    expect(Math.min(...last)).toBeGreaterThan(0);
    world.remove(extra.id);
    world.step(100);
    expect(amounts()).toEqual(last);
    world.setContent(content);
    expect(amounts()).toEqual(last);
  });

  it.each(['number', 'json'])('leaves its last value in a %s key that new content no longer writes', (type) => {
    const services = [{ name: 'updatePerception', params: { accumulatedAwarenessKey: 'note' } }];
    const { world, guard } = startled(contentWith({ ...task('wait'), services }, { keys: { note: 'number' } }));
    const last = guard.blackboard.note;
    world.setContent(contentWith(perceiving(task('wait')), { keys: { note: type } }));
    world.step(100);
    expect(guard.blackboard.note).toBe(last);
  });

  it('is not mistaken for a list of three whose key has become a number', () => {
    const withNote = (note) => contentWith(task('wait'), { keys: { note } });
    const { world, guard } = startled(withNote({ type: 'list', default: ['a', 'b', 'c'] }));
    world.setContent(withNote({ type: 'number', default: 7 }));
    expect(guard.blackboard.note).toBe(7);
  });

  it('is a plain number in a key of any JSON', () => {
    const service = { name: 'updatePerception', params: { accumulatedAwarenessKey: 'note' } };
    const { world, guard } = startled(
      contentWith({ ...task('wait'), services: [service] }, { keys: { note: 'json' } }),
    );
    world.step(100);
    expect(guard.blackboard.note).toBe(guard.awarenessAmount);
  });

  it('leaves its keys as they were when the service stops', () => {
    const tree = { type: 'sequence', children: [perceiving(task('wait', { durationMs: 1500 })), task('wait')] };
    const { world, guard } = startled(contentWith(tree));
    const held = guard.blackboard.accumulatedAwareness;
    world.step(200);
    expect(held).toBeGreaterThan(0.7);
    expect(guard.blackboard.accumulatedAwareness).toBe(held);
  });

  it.each([
    ['a reload', (world, content) => world.setContent(content) ?? world],
    ['a load', (world, content) => loadWorld(world.save(), { content })],
  ])('takes a new rate of decay only from its first turn after %s', (_, retune) => {
    const { world: old, guard } = startled();
    const before = guard.awarenessAmount;
    const world = retune(
      old,
      contentWith(perceiving(task('wait')), { decayPerSecond: 0.3, keys: { extra: 'boolean' } }),
    );
    expect(world.agent('tom').awarenessAmount).toBe(before);
    world.step(50);
    expect(world.agent('tom').blackboard.accumulatedAwareness).toBeCloseTo(before - 0.05 * 0.1 - 0.3 * 0.9, 12);
  });

  it('is forgotten within a turn of its target leaving the world', () => {
    const { world, guard } = startled();
    expect(guard.target).toBe('ada');
    world.remove('ada');
    world.step(5);
    expect([guard.target, guard.awarenessAmount]).toEqual([null, 0]);
  });
});

it('adds a fright to what is left of the fear from an earlier one', () => {
  const { world, guard } = startled();
  const frighten = () => world.frighten({ position: guard.position, range: 1, strength: 0.19 });
  frighten();
  world.step(50);
  const left = guard.fearAmount;
  frighten();
  expect(left).toBeCloseTo(0.09, 9);
  expect(guard.fearAmount).toBeCloseTo(left + 0.19, 9);
});
