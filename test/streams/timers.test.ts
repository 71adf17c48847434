import fc from 'fast-check';
import { actorClock, cancelTimer, createTimerMemory, startTimer, timerEvents } from 'gloam/streams';
import { from, Subject } from 'rxjs';
import { expect, it } from 'vitest';
import { createActor, createMachine } from 'xstate';

it('fires timers in order of deadline, then of starting, but for those cancelled', () => {
  const timers = fc.array(fc.record({ delayMs: fc.nat(20), cancelled: fc.boolean() }), { maxLength: 40, size: 'max' });
  const property = fc.property(timers, (list) => {
    const memory = createTimerMemory();
    const started = list.map((timer, index) => ({ ...timer, index, handle: startTimer(memory, timer.delayMs, index) }));
    for (const { cancelled, handle } of started) if (cancelled) cancelTimer(memory, handle);
    const fired = [];
    from([7, Number.NaN, 3, 20])
      .pipe(timerEvents(JSON.parse(JSON.stringify(memory))))
      .subscribe((index) => fired.push(index));
    expect(fired).toEqual(
      started
        .filter(({ cancelled }) => !cancelled)
        .sort((a, b) => a.delayMs - b.delayMs)
        .map(({ index }) => index),
    );
  });
  fc.assert(property, { seed: 1 });
});

it('puts a lone actor on the game’s clock, and keeps the overshoot of a step', () => {
  const memory = createTimerMemory();
  const blink = createMachine({
    initial: 'off',
    states: { off: { after: { 30: 'on' } }, on: { after: { 30: 'off' } } },
  });
  const actor = createActor(blink, { clock: actorClock(memory) }).start();
  const times = [];
  actor.subscribe(() => times.push(memory.nowMs));
  const time$ = new Subject();
  time$.pipe(timerEvents(memory)).subscribe((fire) => fire());
  for (const nowMs of [50, 100, 125]) time$.next(nowMs);
  expect(times).toEqual([30, 60, 90, 120]);
});
