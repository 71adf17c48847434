// One contender, in a process of its own so that it pays for its own garbage and nobody else's. It acts when asked.
import { liveBytes, meanMs, timeMs } from '../measure.js';
import { type Contender, createField, type Field } from './scenario.js';

const ROUND_TICKS = 50;
/** Long enough for every guard to hear, react, change mode and set off. */
const ALARM_TICKS = 80;
/** The sweeping that follows a collection is over by then. */
const SETTLING_TICKS = 20;

async function gloam(perception = {}) {
  const { gloamContender } = await import('./gloam.js');
  return (field: Field) => gloamContender(field, { perception });
}

const CREATORS = {
  gloam,
  unspread: () => gloam({ listenersPerTick: 1e9 }),
  peers: async () => (await import('./peers.js')).peersContender,
  floor: async () => (await import('./floor.js')).floorContender,
};
export type ContenderName = keyof typeof CREATORS;

const run = (contender: Contender, ticks: number): number => meanMs(() => contender.tick(), ticks);

/** The noise itself counts towards the first tick. */
function soundAlarm(contender: Contender) {
  const before = contender.work.modeChanges;
  const noiseMs = timeMs(contender.alarm);
  const times = Array.from({ length: ALARM_TICKS }, (_, tick) => run(contender, 1) + (tick === 0 ? noiseMs : 0));
  const totalMs = times.reduce((sum, ms) => sum + ms);
  return { worstMs: Math.max(...times), totalMs, modeChanges: contender.work.modeChanges - before };
}

const [name, guards, players, warmTicks] = process.argv.slice(2) as [ContenderName, string, string, string];
const create = await CREATORS[name]();

/** On a small field, so that the alarm's code is as warm as the rest. */
function rehearse(): Contender {
  const small = create(createField(1000));
  run(small, 150);
  soundAlarm(small);
  return small;
}

// Not the floor: V8 compiles a closure's arrays into its code only while there is one such closure, and a second
// floor would so slow the first by half.
// Exported to keep it alive. Were it freed between the two readings of the heap, each agent would seem smaller.
export const rehearsal = name === 'floor' ? undefined : rehearse();
const field = createField(Number(guards), Number(players));
const emptyBytes = liveBytes();
const contender = create(field);
run(contender, Number(warmTicks));
const bytesPerAgent = (liveBytes() - emptyBytes) / field.posts.length;
run(contender, SETTLING_TICKS);

const requests = {
  bytes: () => bytesPerAgent,
  round: () => run(contender, ROUND_TICKS),
  work: () => contender.work,
  alarm() {
    liveBytes();
    run(contender, SETTLING_TICKS);
    return soundAlarm(contender);
  },
};
export type Requests = typeof requests;

process.on('message', (request: keyof Requests) => process.send?.(requests[request]()));
process.send?.('ready');
