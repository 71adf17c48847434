/**
 * The level of `value`, given the level it had. `entries[n]` is where level n + 1 is entered. A level is left only at
 * `hysteresis` below that, so that a value at the edge does not flutter.
 */
export function levelWithHysteresis(
  value: number,
  had: number,
  entries: readonly number[],
  hysteresis: number,
): number {
  let level = had;
  while (level < entries.length && value >= (entries[level] as number) && value > 0) level++;
  while (level > 0 && (value <= 0 || value < levelFloor(level, entries, hysteresis))) level--;
  return level;
}

/** The value below which a level above the lowest is left. */
export const levelFloor = (level: number, entries: readonly number[], hysteresis: number): number =>
  Math.max(0, (entries[level - 1] as number) - hysteresis);
