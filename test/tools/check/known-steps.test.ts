// Past its first 500 steps, the checker keeps the steps that read only simple fields, and does not ask xstate again.
import fc from 'fast-check';
import { checkMachine } from 'gloam/check';
import { describe, expect, it } from 'vitest';
import { assign, createMachine, emit, enqueueActions, raise } from 'xstate';

const RUNS = Number(process.env.CHECK_RUNS ?? 1);
const SIZE = 5;
const FIELDS = ['a', 'b', 'c', 'd'];
const next = (value) => ((Number(value) || 0) + 1) % SIZE;

/** Every step that the search takes, and its report. Where values may be sampled, every step is left to xstate. */
function searched(machine, options, accept = []) {
  const steps = [];
  const collect = ({ before, event, after, emitted }) => {
    const sameList = before.context.list === after.context.list;
    const fields = (context) =>
      Object.keys(context).map((key) => [key, Object.is(context[key], -0) ? '-0' : context[key]]);
    return steps.push(JSON.stringify([before.value, event, after.value, fields(after.context), emitted, sameList])) > 0;
  };
  const report = checkMachine(machine, { ...options, accept, allowDeadlock: true, transitionInvariants: { collect } });
  return { steps, report };
}

function expectSameSearch(machine, options) {
  const [known, asked] = [searched(machine, options), searched(machine, options, ['impure'])];
  expect(known.report).toEqual(asked.report);
  expect(known.steps.findIndex((step, index) => step !== asked.steps[index])).toBe(-1);
  expect(known.steps).toHaveLength(asked.steps.length);
  return known.report;
}

const COUNTING = Object.fromEntries(
  FIELDS.map((field) => [field, { actions: assign({ [field]: ({ context }) => next(context[field]) }) }]),
);
const events = [...FIELDS, 'GO'].map((type) => ({ type }));

/** Four counters, and one more event that tries something. */
const trying = (GO, states = {}) =>
  createMachine({
    context: { a: 0, b: 0, c: 0, d: 0, list: [1] },
    initial: 'here',
    on: { ...COUNTING, GO, ECHO: { actions: assign({ d: ({ context, event }) => next(context.c + event.by) }) } },
    states: { here: {}, there: {}, ...states },
  });

function attempt(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

describe('a search that keeps steps', () => {
  it('calls a function far less often than it takes the step', () => {
    let calls = 0;
    const guard = ({ context }) => ++calls > 0 && context.a === 1;
    const { states } = checkMachine(trying({ guard, target: '.there' }), { events });
    expect(states).toBe(2 * SIZE ** 4);
    expect(calls).toBeLessThan(states / 3);
  });

  const setB = (b) => ({ actions: assign({ b }) });
  it.each([
    ['writes the value that was there', setB(0)],
    ['reads one field or another', setB(({ context }) => (context.a > 2 ? context.c : context.d))],
    ['reads what it has written', { actions: [assign({ a: 3 }), assign({ b: ({ context }) => context.a })] }],
    ['reads a field that is not always there', { actions: assign({ e: ({ context }) => !context.e }) }],
    ['asks whether a field is there', { actions: assign({ e: 1, b: ({ context }) => Number('e' in context) }) }],
    ['tells 0 from -0', { actions: assign({ e: ({ context }) => (Object.is(context.e, 0) ? -0 : 0) }) }],
    ['spreads the context', { actions: assign(({ context }) => ({ ...context, b: context.a })) }],
    ['returns the context', { actions: assign(({ context }) => context) }],
    ['clones the context', setB(({ context }) => structuredClone(context).c)],
    ['hides an error', setB(({ context }) => attempt(() => Object.values(context)[3], 0))],
    [
      'hides a failure to clone',
      { guard: ({ context }) => attempt(() => structuredClone(context).d === 4, false), target: '.there' },
    ],
    ['reads its own snapshot', { guard: ({ self }) => self.getSnapshot().context.c === 4, target: '.there' }],
    ['makes an object', { actions: assign({ list: ({ context }) => [context.a % 2] }) }],
    ['emits', { actions: emit(({ context }) => ({ type: 'told', c: context.c })) }],
    ['raises', { actions: raise(({ context }) => ({ type: 'ECHO', by: context.a })) }],
    ['enqueues', { actions: enqueueActions(({ context, enqueue }) => context.d === 3 && enqueue.assign({ a: 0 })) }],
    ['throws at times', { guard: ({ context }) => context.d === 4 && context.missing.field }],
    ['ends the machine', { guard: ({ context }) => context.d === 4, target: '.over' }, { over: { type: 'final' } }],
    [
      'starts a timer',
      { guard: ({ context }) => context.c === 2, target: '.waiting' },
      { waiting: { after: { 50: { target: 'here', ...setB(({ context }) => context.d) } } } },
    ],
  ])('is the same when a step %s', (_, GO, states = {}) => {
    expect(expectSameSearch(trying(GO, states), { events }).states).toBeGreaterThanOrEqual(SIZE ** 4);
  });

  it('is the same when a growing field is made unknown', () => {
    const machine = trying({ actions: assign({ e: ({ context }) => (context.e ?? 0) + 1 }) });
    const options = { events, maxStates: 3000, invariants: { small: ({ context }) => context.a < SIZE } };
    expect(checkMachine(machine, options)).toEqual(checkMachine(machine, { ...options, accept: ['impure'] }));
  });

  it('is the same over generated machines, counterexamples included', () => {
    const [field, value] = [fc.constantFrom(...FIELDS), fc.nat(SIZE - 1)];
    const guard = fc.tuple(field, field, value).map(
      ([x, y, n]) =>
        ({ context }) =>
          context[x] === n || context[y] > n,
    );
    const action = fc.oneof(
      fc.tuple(field, value).map(([x, n]) => assign({ [x]: n })),
      fc.tuple(field, field).map(([x, y]) => assign({ [x]: ({ context }) => next(context[y]) })),
    );
    const target = fc.constantFrom('here', 'there', undefined);
    const GO = fc.array(fc.record({ guard, target, actions: fc.array(action, { maxLength: 2 }) }), {
      minLength: 1,
      maxLength: 3,
    });
    const state = fc.record({ on: fc.record({ GO }), entry: fc.array(action, { maxLength: 1 }) });
    const invariants = { far: ({ value, context }) => value === 'here' || FIELDS.some((key) => context[key] !== 3) };
    fc.assert(
      fc.property(
        state,
        state,
        (here, there) => void expectSameSearch(trying({}, { here, there }), { events, invariants }),
      ),
      { numRuns: 5 * RUNS, seed: 1 },
    );
  });
});
