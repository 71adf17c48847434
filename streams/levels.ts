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
  while (level > 0 && (value <= 0 || value < (entries[level - 1] as number) - hysteresis)) level--;
  return level;
}
