/** A number that falls steadily to 0: its value at a time, and how much it loses each second. It needs no upkeep. */
export type Fading = readonly [value: number, perSecond: number, sinceMs: number];

export const fadedAt = ([value, perSecond, sinceMs]: Fading, nowMs: number): number =>
  Math.max(0, value - perSecond * (Math.max(0, nowMs - sinceMs) / 1000));

/** When it has fallen to `floor`. */
export const fadesToMs = ([value, perSecond, sinceMs]: Fading, floor: number): number =>
  perSecond > 0 ? sinceMs + (1000 * (value - floor)) / perSecond : Infinity;
