// The stock game as one side of a comparison plays it.
import type { Journal } from 'gloam';
import { cpuMs, meanMs, timeMs } from '../measure.js';
import { fieldGame, type Game, levelGame } from './worlds.js';

const GAMES = { level: (seed: number) => levelGame(1000, 256, 4, { seed }), field: () => fieldGame(10_000) };
export type GameName = keyof typeof GAMES;

let game: Game;
let modeChanges = 0;

export function start(name: GameName, warmTicks: number, seed = 1): void {
  game = GAMES[name](seed);
  play(warmTicks);
  game.world.on('agent.modeChanged', () => modeChanges++);
}

/** Gives the mean time of a tick, and that of all the process's threads, V8's compiler and collector included. */
export function play(ticks: number): { ms: number; allThreadsMs: number } {
  const startMs = cpuMs();
  return { ms: meanMs(game.tick, ticks), allThreadsMs: (cpuMs() - startMs) / ticks };
}

/** Gives the time of each tick. */
export function playTicks(ticks: number): number[] {
  return Array.from({ length: ticks }, () => timeMs(game.tick));
}

let journal: Journal;

export function record(): void {
  journal = game.world.record();
}

/** Gives the processor time of going back this many ticks. */
export function rewind(ticks: number): number {
  const startMs = cpuMs();
  journal.rewind(game.world.tick - ticks);
  return cpuMs() - startMs;
}

export function save(): { ms: number; bytesPerAgent: number } {
  const startMs = cpuMs();
  const saved = game.world.save();
  return { ms: cpuMs() - startMs, bytesPerAgent: JSON.stringify(saved).length / game.world.agents.length };
}

/** Shows whether the two sides had as much to do. */
export const countModeChanges = (): number => modeChanges;
