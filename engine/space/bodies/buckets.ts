/**
 * A uniform grid over points as seen from above, built by counting sort. It wraps round like a torus, so it has about
 * one bucket for each point whatever their coordinates, and a bucket may hold points that are far apart.
 */
export class Buckets {
  /** Buckets along each axis: a power of two. */
  private side = 0;
  /** Bucket b holds the points from `order[starts[b]]` up to `order[starts[b + 1]]`, in rising order. */
  starts = new Int32Array(0);
  order = new Int32Array(0);
  /** The bucket of each point. */
  private homes = new Int32Array(0);

  at(column: number, row: number): number {
    const { side } = this;
    return (row & (side - 1)) * side + (column & (side - 1));
  }

  fill(xs: Float64Array, zs: Float64Array, count: number, cellSize: number): void {
    let side = 4;
    while (side * side < count) side *= 2;
    if (side === this.side) this.starts.fill(0);
    else {
      this.side = side;
      this.starts = new Int32Array(side * side + 1);
      this.order = new Int32Array(side * side);
      this.homes = new Int32Array(side * side);
    }
    const { starts, order, homes } = this;
    const scale = 1 / cellSize;
    for (let i = 0; i < count; i++) {
      const home = this.at(Math.floor((xs[i] as number) * scale), Math.floor((zs[i] as number) * scale));
      homes[i] = home;
      (starts[home] as number)++;
    }
    for (let bucket = 1; bucket < starts.length; bucket++) (starts[bucket] as number) += starts[bucket - 1] as number;
    for (let i = count - 1; i >= 0; i--) order[--(starts[homes[i] as number] as number)] = i;
  }
}
