import { mean, median, quantile } from '../measure.js';
import { besideRelease, type Call, interleave, type Sides } from '../release/beside.js';
import type * as Side from './stock-side.js';

function compare(game: Side.GameName, warmTicks: number, rounds: number, roundTicks: number) {
  return besideRelease(new URL('./stock-side.js', import.meta.url), async (sides: Sides<Call<typeof Side>>) => {
    await interleave(sides, 1, (call) => call('start', game, warmTicks));
    const played = await interleave(sides, rounds, (call) => call('play', roundTicks));
    const [current, release] = [played.current.map(({ ms }) => ms), played.release.map(({ ms }) => ms)];
    const allThreadsMs = (side: typeof played.current) => mean(side.map((round) => round.allThreadsMs));
    const ratios = current.map((ms, round) => ms / (release[round] as number));
    return {
      /** Above 1, this checkout is the slower. */
      overRelease: mean(current) / mean(release),
      lowerQuartile: quantile(ratios, 0.25),
      upperQuartile: quantile(ratios, 0.75),
      allThreadsOverRelease: allThreadsMs(played.current) / allThreadsMs(played.release),
      tickMs: mean(current),
      releaseTickMs: mean(release),
      modeChanges: await sides.current('countModeChanges'),
      releaseModeChanges: await sides.release('countModeChanges'),
    };
  });
}

const tail = (times: readonly number[]) => ({
  meanMs: mean(times),
  worstMs: quantile(times, 1),
  p999OverMean: quantile(times, 0.999) / mean(times),
});

/** The level with a journal recording: its slowest ticks, and then the costs of a save and of a rewind. */
function compareRecorded(rounds: number) {
  return besideRelease(new URL('./stock-side.js', import.meta.url), async (sides: Sides<Call<typeof Side>>) => {
    await interleave(sides, 1, (call) => call('start', 'level', 750));
    await interleave(sides, 1, (call) => call('record'));
    await interleave(sides, 1, (call) => call('play', 1000));
    const ticks = await interleave(sides, rounds, (call) => call('playTicks', 100));
    const saves = await interleave(sides, 25, (call) => call('save'));
    const rewinds = await interleave(sides, 8, (call) => call('rewind', 137));
    const saveMs = (side: typeof saves.current) => median(side.map(({ ms }) => ms));
    return {
      ...tail(ticks.current.flat()),
      release: tail(ticks.release.flat()),
      saveOverRelease: saveMs(saves.current) / saveMs(saves.release),
      saveBytesPerAgent: saves.current[0]?.bytesPerAgent,
      releaseSaveBytesPerAgent: saves.release[0]?.bytesPerAgent,
      rewindOverRelease: mean(rewinds.current) / mean(rewinds.release),
    };
  });
}

export async function benchStock({ quick = false } = {}) {
  return {
    level: await (quick ? compare('level', 750, 20, 50) : compare('level', 1500, 120, 50)),
    recorded: await compareRecorded(quick ? 10 : 40),
  };
}

export const benchField = (quick: boolean) => (quick ? compare('field', 100, 10, 10) : compare('field', 250, 74, 10));
