import { controllerMachine, fearMachine } from 'gloam/machines';
import {
  actorClock,
  createPerceptionMemory,
  createTimerMemory,
  defaultSenses,
  feed,
  perceptionEvents,
  timerEvents,
} from 'gloam/streams';
import { map, Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { createActor } from 'xstate';

const at = (x) => ({ x, y: 0, z: 0 });
const sight = (source, strength, x = 5) => ({ sense: 'sight', source, strength, location: at(x) });

function observer(senses = defaultSenses) {
  const memory = createPerceptionMemory();
  const looks$ = new Subject();
  const events = [];
  let nowMs = 0;
  looks$.pipe(perceptionEvents(memory, senses)).subscribe((event) => events.push({ ...event, nowMs }));
  function watch(forMs, sensations, everyMs = 100) {
    for (const endMs = nowMs + forMs; nowMs < endMs; nowMs += everyMs)
      looks$.next({ nowMs, position: at(0), sensations });
  }
  return { memory, watch, of: (prefix) => events.filter(({ type }) => type.startsWith(prefix)) };
}

describe('awareness', () => {
  it('is the same however often the agent looks', () => {
    const after = (everyMs) => {
      const { memory, watch } = observer();
      watch(2000 + everyMs, [sight('ada', 0.2)], everyMs);
      const risen = memory.beliefs[0].awareness;
      watch(4000, [], everyMs);
      return [risen, memory.beliefs[0].awareness];
    };
    // 1.75 s past the reaction time at 0.4 a second, then 4 s of decay at 0.04.
    for (const everyMs of [10, 100, 500])
      expect(after(everyMs)).toEqual([expect.closeTo(0.7, 9), expect.closeTo(0.54, 9)]);
  });

  it('climbs through every level after the reaction time, and falls with hysteresis', () => {
    const { watch, of } = observer({ ...defaultSenses, sight: { ...defaultSenses.sight, maxAgeMs: 60_000 } });
    watch(3000, [sight('ada', 0.25)]);
    watch(30_000, []);
    const times = of('awareness').map(({ to, nowMs }) => [to, Math.round(nowMs / 1000 - 0.01)]);
    expect(times).toEqual([
      ['Suspicious', 1],
      ['Alerted', 1],
      ['Aware', 2],
      ['Alerted', 7],
      ['Suspicious', 17],
      ['Unaware', 27],
    ]);
    expect(
      of('target')
        .map(({ type }) => type)
        .filter((type) => type !== 'target.renewed'),
    ).toEqual(['target.suspected', 'target.seen', 'target.lost', 'target.forgotten']);
  });

  it('never reaches Aware by sound alone, and forgets a sound at its maximum age', () => {
    const { memory, watch, of } = observer();
    watch(2000, [{ sense: 'hearing', source: 'ada', strength: 1, location: at(3) }]);
    expect(memory.beliefs[0].level).toBe('Alerted');
    watch(16_000, []);
    expect(of('target.forgotten')).toMatchObject([{ nowMs: 1900 + defaultSenses.hearing.maxAgeMs }]);
    expect(memory).toMatchObject({ beliefs: [], observedMs: -1 });
  });
});

describe('the best target', () => {
  it('does not flutter between two that are nearly alike', () => {
    const { watch, of } = observer();
    for (let turn = 0; turn < 20; turn++)
      watch(500, [sight('ada', turn % 2 ? 0.5 : 0.6), sight('bo', turn % 2 ? 0.6 : 0.5)]);
    expect(of('best')).toHaveLength(1);
  });

  it('gives way to a clearly better one, but only after the cooldown', () => {
    const { watch, of } = observer();
    watch(600, [sight('ada', 1)]);
    watch(3000, [sight('bo', 1)]);
    const [first, second] = of('best');
    expect([first.to, second.to, second.nowMs - first.nowMs]).toEqual(['ada', 'bo', 1500]);
  });
});

it('drives lone controller and fear actors through their cycles, with the timer stream alone beside it', () => {
  const timers = createTimerMemory();
  const actors = [controllerMachine, fearMachine].map((machine) =>
    createActor(machine, { clock: actorClock(timers) }).start(),
  );
  const visited = actors.map((actor) => {
    const seen = [];
    actor.subscribe(({ value }) => seen.at(-1) === JSON.stringify(value) || seen.push(JSON.stringify(value)));
    return seen;
  });
  const looks$ = new Subject();
  looks$
    .pipe(
      map(({ nowMs }) => nowMs),
      timerEvents(timers),
    )
    .subscribe((fire) => fire());
  looks$.pipe(perceptionEvents(createPerceptionMemory())).subscribe(feed(...actors));
  for (let nowMs = 0; nowMs < 200_000; nowMs += 100) {
    const sensations = nowMs > 5000 && nowMs < 10_000 ? [sight('ada', 0.5, nowMs < 8000 ? 5 : 1)] : [];
    const fright = nowMs >= 90_000 && nowMs < 110_000 && nowMs % 2000 === 0 ? 0.35 : 0;
    looks$.next({ nowMs, position: at(0), sensations, fright });
  }
  expect(visited[0].join()).toMatch(/investigating.*chasing.*attacking.*searching.*returning.*(routine|idle)/);
  expect(visited[1].join()).toMatch(/nervous.*cowering.*fleeing.*calm"$/);
});
