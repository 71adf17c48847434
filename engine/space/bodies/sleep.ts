/** Where a body whose owner skips its idle turns keeps the way to end that. A save, being JSON, leaves it out. */
export const SLEEP = Symbol('sleep');

export interface Sleeper {
  [SLEEP]?: { wake(): void } | undefined;
}

/** How long a body can leave a part of its turn, unless something that it watches for comes within `range` metres. */
export interface Sleep {
  readonly untilMs: number;
  readonly range: number;
}

export const AWAKE: Sleep = { untilMs: 0, range: 0 };

/**
 * Gives a body its next turn in full. Call it whenever its move, keys, charts, senses, beliefs, variant or tree are
 * changed from outside that turn. A call too many only costs time.
 */
export function wake(body: Sleeper): void {
  body[SLEEP]?.wake();
}
