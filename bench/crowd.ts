import { fork } from 'node:child_process';
import type { ContenderName, Requests } from './crowd/contender-process.js';
import { median } from './measure.js';

const GUARDS = 10_000;
const MANY_GUARDS = 100_000;

/** Resolves once the contender has been made and warmed up. It ends when this process does. */
async function start(name: ContenderName, guards: number, warmTicks: number) {
  const child = fork(new URL('./crowd/contender-process.js', import.meta.url), [name, `${guards}`, `${warmTicks}`]);
  child.on('exit', (status) => status === 0 || process.exit(1));
  process.once('disconnect', () => child.disconnect());
  const answer = () => new Promise((resolve) => child.once('message', resolve));
  await answer();
  return <Request extends keyof Requests>(request: Request) => {
    child.send(request);
    return answer() as Promise<ReturnType<Requests[Request]>>;
  };
}

export async function benchCrowd({ quick = false } = {}) {
  const [warmTicks, rounds] = quick ? [150, 7] : [500, 30];
  const [gloam, peers, floor, many, unspread] = await Promise.all([
    start('gloam', GUARDS, warmTicks),
    start('peers', GUARDS, warmTicks),
    start('floor', GUARDS, warmTicks),
    start('gloam', MANY_GUARDS, warmTicks),
    quick ? undefined : start('unspread', GUARDS, warmTicks),
  ]);
  /** One after another: only one contender ever runs at a time. */
  const askEach = async <Request extends keyof Requests>(request: Request) => ({
    gloam: await gloam(request),
    peers: await peers(request),
    floor: await floor(request),
  });

  const times: Record<'gloam' | 'peers' | 'floor' | 'many', number>[] = [];
  for (let round = 0; round < rounds; round++) {
    times.push({ ...(await askEach('round')), many: await many('round') });
    await unspread?.('round');
  }
  const usual = (pick: (round: (typeof times)[number]) => number) => median(times.map(pick));
  const [bytes, work, alarm] = [await askEach('bytes'), await askEach('work'), await askEach('alarm')];
  const unspreadAlarm = await unspread?.('alarm');

  return {
    speedup: usual((round) => round.peers / round.gloam),
    overFloor: usual((round) => round.gloam / round.floor),
    alarmSpeedup: alarm.peers.worstMs / alarm.gloam.worstMs,
    /** With `listenersPerTick` lifted, so that Gloam too takes the whole alarm in at once. */
    ...(unspreadAlarm && { unspreadAlarmSpeedup: alarm.peers.worstMs / unspreadAlarm.worstMs }),
    bytesPerAgent: bytes.gloam,
    scaling: usual((round) => round.many / MANY_GUARDS / (round.gloam / GUARDS)),
    manyTickMs: usual((round) => round.many),
    tickMs: {
      gloam: usual((round) => round.gloam),
      peers: usual((round) => round.peers),
      floor: usual((round) => round.floor),
    },
    bytes,
    work,
    alarm,
  };
}
