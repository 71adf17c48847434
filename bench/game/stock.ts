import { mean, median, quantile } from '../measure.js';
import { besideRelease, type Call, interleave, type Sides } from '../release/beside.js';
import type * as Side from './stock-side.js';

interface Match {
  readonly game: Side.GameName;
  /** How much happens in a game is a matter of luck, so several are played, from seed 1 on. */
  readonly seeds: number;
  readonly warmTicks: number;
  readonly rounds: number;
  readonly roundTicks: number;
}

type Round = ReturnType<typeof Side.play>;

const meanOf = (games: readonly Sides<Round[]>[], side: keyof Sides<Round>, time: keyof Round = 'ms'): number =>
  mean(games.flatMap((rounds) => rounds[side].map((round) => round[time])));

/** Above 1, this checkout is the slower. */
const overRelease = (games: readonly Sides<Round[]>[], time?: keyof Round): number =>
  meanOf(games, 'current', time) / meanOf(games, 'release', time);

function compare({ game, seeds, warmTicks, rounds, roundTicks }: Match) {
  return besideRelease(new URL('./stock-side.js', import.meta.url), async (sides: Sides<Call<typeof Side>>) => {
    const games: Sides<Round[]>[] = [];
    for (let seed = 1; seed <= seeds; seed++) {
      await interleave(sides, 1, (call) => call('start', game, warmTicks, seed));
      games.push(await interleave(sides, rounds, (call) => call('play', roundTicks)));
    }
    const ratios = games.map((played) => overRelease([played]));
    return {
      overRelease: overRelease(games),
      bestSeed: Math.min(...ratios),
      worstSeed: Math.max(...ratios),
      allThreadsOverRelease: overRelease(games, 'allThreadsMs'),
      tickMs: meanOf(games, 'current'),
      releaseTickMs: meanOf(games, 'release'),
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

/** It has no quick form: a short run ends before the guards have grown wary, and so flatters this checkout. */
export async function benchStock() {
  return {
    level: await compare({ game: 'level', seeds: 4, warmTicks: 1500, rounds: 120, roundTicks: 50 }),
    recorded: await compareRecorded(40),
  };
}

export const benchField = () => compare({ game: 'field', seeds: 1, warmTicks: 250, rounds: 74, roundTicks: 10 });
