// The stock game at ten times its size, in each of three ways. Every figure is a ratio to the game at its usual size.
import { liveBytes, mean, meanMs } from '../measure.js';
import { levelGame } from './worlds.js';

const SCALE = 10;
const [AGENTS, SIDE, PLAYERS] = [1000, 256, 4];
const WIDE = Math.round(SIDE * Math.sqrt(SCALE));
const WARM_TICKS = 1500;
const ROUNDS = 30;
const ROUND_TICKS = 50;

/** Games are kept alive, so that each one's heap is what it adds to those before it. */
function start(agents: number, side: number, players: number, ticks: number) {
  const before = liveBytes();
  const game = levelGame(agents, side, players);
  for (let tick = 0; tick < ticks; tick++) game.tick();
  const run = { game, bytes: liveBytes() - before, times: [] as number[], sightings: 0 };
  game.world.on('agent.sightGained', () => run.sightings++);
  return run;
}

export function benchScaling() {
  // The first game also pays for compiling the code and the stock content.
  const first = start(AGENTS, SIDE, PLAYERS, WARM_TICKS);
  const usual = start(AGENTS, SIDE, PLAYERS, WARM_TICKS);
  const larger = {
    'agents, players and level': start(SCALE * AGENTS, WIDE, SCALE * PLAYERS, WARM_TICKS),
    level: start(AGENTS, WIDE, PLAYERS, WARM_TICKS),
    'run length': start(AGENTS, SIDE, PLAYERS, SCALE * WARM_TICKS),
  };
  for (let round = 0; round < ROUNDS; round++)
    for (const { game, times } of [first, usual, ...Object.values(larger)]) times.push(meanMs(game.tick, ROUND_TICKS));
  const figuresOf = ({ times, bytes, sightings }: typeof usual) => ({
    tick: mean(times) / mean(usual.times),
    heap: bytes / usual.bytes,
    /** Shows how much more there was to do: guards grow warier as a run goes on. */
    sightings: sightings / usual.sightings,
  });
  return Object.fromEntries(Object.entries(larger).map(([name, run]) => [name, figuresOf(run)]));
}
