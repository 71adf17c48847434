export const GAME_PHASES = ['MainMenu', 'Loading', 'Playing', 'Paused', 'Cutscene', 'GameOver'] as const;
export type GamePhase = (typeof GAME_PHASES)[number];

export function clockRuns(phase: GamePhase): boolean {
  return phase === 'Playing' || phase === 'Cutscene';
}

/** Sums of frame times such as 1000 / 60 fall a hair short of a whole tick. */
const ROUNDING_MS = 1e-6;

/** Splits real time into whole ticks. Time past `maxCatchUpMs` is dropped, so that one stall does not cause the next. */
export function splitIntoTicks(
  elapsedMs: number,
  { tickMs, maxCatchUpMs }: { readonly tickMs: number; readonly maxCatchUpMs: number },
): { ticks: number; remainderMs: number } {
  const whole = Math.floor((elapsedMs + ROUNDING_MS) / tickMs);
  return {
    ticks: Math.min(whole, Math.max(1, Math.floor(maxCatchUpMs / tickMs))),
    remainderMs: Math.max(0, elapsedMs - whole * tickMs),
  };
}
