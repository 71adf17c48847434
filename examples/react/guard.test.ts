import { assertMachine, checkMachine } from 'gloam/check';
import { expect, it } from 'vitest';
import { guardMachine, STUN } from './guard.js';

/** All that the app can send: what the stream says of a target, and the button. */
const events = [
  { type: 'target.suspected' },
  { type: 'target.seen' },
  { type: 'target.reached' },
  { type: 'target.lost' },
  { type: 'target.renewed' },
  { type: 'target.forgotten' },
  STUN,
] as const;

it('behaves under every order and timing of the events', () => {
  const report = assertMachine(guardMachine, {
    events,
    invariants: {
      'attacks only what is in reach': (guard) =>
        !guard.matches({ engaged: 'attacking' }) || guard.context.contact === 'reached',
    },
    alwaysReachable: { 'can calm down': (guard) => guard.matches({ calm: 'routine' }) },
    // This app has no behaviour tree to say that a search is over, so the timers must see to it.
    leadsTo: {
      'left alone, it gives up': {
        from: (guard) => guard.matches('alert'),
        to: (guard) => guard.matches({ calm: 'routine' }),
        despite: ({ type }) => type === 'target.forgotten',
      },
    },
  });
  expect(report.verdict).toBe('holds');
});

it('can be kept stunned for ever by the button, which has no cooldown', () => {
  const { violations } = checkMachine(guardMachine, {
    events,
    leadsTo: {
      'a stun wears off': { from: (guard) => guard.matches('disabled'), to: (guard) => !guard.matches('disabled') },
    },
  });
  expect(violations).toMatchObject([{ kind: 'livelock', name: 'a stun wears off' }]);
});
