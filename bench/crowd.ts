import { floorContender } from './crowd/floor.js';
import { gloamContender } from './crowd/gloam.js';
import { peersContender } from './crowd/peers.js';
import { type Contender, createField, type Field, type Work } from './crowd/scenario.js';
import { liveBytes, median, timeMs } from './measure.js';

type Name = 'gloam' | 'peers' | 'floor';
type ByName<T> = Record<Name, T>;

export interface CrowdFigures {
  readonly speedup: number;
  readonly overFloor: number;
  readonly alarmSpeedup: number;
  /** The same with `listenersPerTick` lifted, so that Gloam too takes the whole alarm in at once. */
  readonly unspreadAlarmSpeedup: number;
  readonly bytesPerAgent: number;
  readonly scaling: number;
  readonly peerBytesPerAgent: number;
  readonly tickMs: ByName<number>;
  readonly worstAlarmTickMs: ByName<number>;
  /** Up to the alarm, and then in it: these show that the three did equal work. */
  readonly work: ByName<Work>;
  readonly alarmModeChanges: ByName<number>;
}

const GUARDS = 10_000;
const MANY_GUARDS = 100_000;
const ROUND_TICKS = 50;
/** Long enough for every guard to hear, react, change mode and set off. */
const ALARM_TICKS = 80;
const NAMES = ['gloam', 'peers', 'floor'] as const;

const byName = <T>(value: (name: Name) => T) =>
  Object.fromEntries(NAMES.map((name) => [name, value(name)])) as ByName<T>;

function run(contender: Contender, ticks: number): number {
  return (
    timeMs(() => {
      for (let tick = 0; tick < ticks; tick++) contender.tick();
    }) / ticks
  );
}

/** Made and warmed up, with the heap that it then holds for each guard. */
function prepare(
  create: (field: Field) => Contender,
  field: Field,
  ticks: number,
): { contender: Contender; bytes: number } {
  const before = liveBytes();
  const contender = create(field);
  run(contender, ticks);
  return { contender, bytes: (liveBytes() - before) / field.posts.length };
}

/** The noise itself counts towards the first tick. */
function worstAlarmTick(contender: Contender): number {
  const noiseMs = timeMs(contender.alarm);
  return Math.max(...Array.from({ length: ALARM_TICKS }, (_, tick) => run(contender, 1) + (tick === 0 ? noiseMs : 0)));
}

export function benchCrowd({ quick = false } = {}): CrowdFigures {
  const [warmTicks, rounds] = quick ? [150, 9] : [500, 30];
  const creators = { gloam: gloamContender, peers: peersContender, floor: floorContender };
  // A small field first, so that the alarm's code is as warm as the rest.
  for (const create of Object.values(creators)) worstAlarmTick(prepare(create, createField(1000), warmTicks).contender);

  const field = createField(GUARDS);
  const made = byName((name) => prepare(creators[name], field, warmTicks));
  const times = Array.from({ length: rounds }, () => byName((name) => run(made[name].contender, ROUND_TICKS)));
  const work = byName((name) => ({ ...made[name].contender.work }));

  const worstAlarmTickMs = byName((name) => {
    liveBytes();
    return worstAlarmTick(made[name].contender);
  });

  const perception = { listenersPerTick: 2 * GUARDS };
  const unspreadMs = worstAlarmTick(prepare(() => gloamContender(field, { perception }), field, warmTicks).contender);

  const pair = [GUARDS, MANY_GUARDS].map((guards) => prepare(gloamContender, createField(guards), warmTicks).contender);
  const scalings = Array.from({ length: rounds }, () => {
    const [few, many] = pair.map((contender) => run(contender, ROUND_TICKS)) as [number, number];
    return many / MANY_GUARDS / (few / GUARDS);
  });

  return {
    speedup: median(times.map(({ gloam, peers }) => peers / gloam)),
    overFloor: median(times.map(({ gloam, floor }) => gloam / floor)),
    alarmSpeedup: worstAlarmTickMs.peers / worstAlarmTickMs.gloam,
    unspreadAlarmSpeedup: worstAlarmTickMs.peers / unspreadMs,
    bytesPerAgent: made.gloam.bytes,
    scaling: median(scalings),
    peerBytesPerAgent: made.peers.bytes,
    tickMs: byName((name) => median(times.map((round) => round[name]))),
    worstAlarmTickMs,
    work,
    alarmModeChanges: byName((name) => made[name].contender.work.modeChanges - work[name].modeChanges),
  };
}
