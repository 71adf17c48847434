/** Where `serial` is in a rising list of whole numbers, or -1. A list with few gaps is searched in a step or two. */
export function indexOfSerial(serials: readonly number[], serial: number): number {
  const last = serials.length - 1;
  if (last < 0) return -1;
  // Each serial is at least one more than the one before, which bounds its place from both ends.
  let low = Math.max(0, last - ((serials[last] as number) - serial));
  for (let high = Math.min(last, serial - (serials[0] as number)); low < high; ) {
    const middle = (low + high) >> 1;
    if ((serials[middle] as number) < serial) low = middle + 1;
    else high = middle;
  }
  return low <= last && serials[low] === serial ? low : -1;
}
