// How the costs of saves and the journal grow with the crowd and with the length of a run.
import { liveBytes, meanMs, medianMs } from '../measure.js';
import { levelGame } from './worlds.js';

const MB = 1e6;
const CALLS = 9;

function measure(agents: number, side: number, ticks: number) {
  const { world, tick } = levelGame(agents, side, 4);
  const journal = world.record();
  const tickMs = meanMs(tick, ticks);
  const saveMs = medianMs(() => world.save(), CALLS);
  const saveMb = JSON.stringify(world.save()).length / MB;
  const before = liveBytes();
  // Each goes a tick further back, so that none can carry on from the last.
  journal.rewind(ticks - 130);
  const rewindMs = medianMs(() => journal.rewind(world.tick - 1), CALLS);
  return { agents, ticks, tickMs, saveMs, saveMb, rewindMs, heapMb: before / MB };
}

/** The larger crowd has a level of about ten times the area. */
export function benchJournal() {
  const unused = liveBytes() / MB;
  measure(1000, 256, 500);
  const rows = [measure(1000, 256, 1500), measure(10_000, 800, 1500), measure(1000, 256, 15_000)];
  return Object.fromEntries(
    rows.map(({ agents, ticks, heapMb, ...row }) => [
      `${agents} agents, ${ticks} ticks`,
      { ...row, heapMb: heapMb - unused },
    ]),
  );
}
