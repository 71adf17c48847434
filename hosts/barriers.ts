import { sameJson } from '../core/json.js';
import { type Box, copy } from '../core/vector.js';
import type { Barrier } from './space.js';

export type SavedBarriers = readonly { readonly key: string; readonly barriers: readonly Barrier[] }[];

const copyBarrier = ({ min, max, blocksSight, blocksPaths, blocksSteering, soundPenalty }: Barrier): Barrier => ({
  min: copy(min),
  max: copy(max),
  blocksSight,
  blocksPaths,
  blocksSteering,
  soundPenalty,
});

const corners = (boxes: readonly Box[]) => boxes.map(({ min, max }) => [min, max]);

/** The barriers in force, listed by what they stop, in the order of their keys. A list is replaced, never changed. */
export class Barriers {
  sight: readonly Barrier[] = [];
  /** Stays the same list while the same boxes block paths, so opening a door spoils no cache of paths. */
  paths: readonly Barrier[] = [];
  steering: readonly Barrier[] = [];
  sound: readonly Barrier[] = [];
  private readonly groups = new Map<string, readonly Barrier[]>();

  constructor(saved: SavedBarriers = []) {
    for (const { key, barriers } of saved) this.groups.set(key, barriers.map(copyBarrier));
    this.list(true);
  }

  /** Says whether what blocks paths has changed. */
  set(key: string, barriers: readonly Barrier[]): boolean {
    const blocking = (group: readonly Barrier[] = []) => corners(group.filter((barrier) => barrier.blocksPaths));
    const changesPaths = !sameJson(blocking(this.groups.get(key)), blocking(barriers));
    if (barriers.length > 0) this.groups.set(key, barriers.map(copyBarrier));
    else if (!this.groups.delete(key)) return false;
    this.list(changesPaths);
    return changesPaths;
  }

  save(): SavedBarriers {
    return this.keys().map((key) => ({ key, barriers: (this.groups.get(key) ?? []).map(copyBarrier) }));
  }

  private keys(): string[] {
    return [...this.groups.keys()].sort();
  }

  private list(changesPaths: boolean): void {
    const all = this.keys().flatMap((key) => this.groups.get(key) ?? []);
    this.sight = all.filter((barrier) => barrier.blocksSight);
    this.steering = all.filter((barrier) => barrier.blocksSteering);
    this.sound = all.filter((barrier) => barrier.soundPenalty !== 0);
    if (changesPaths) this.paths = all.filter((barrier) => barrier.blocksPaths);
  }
}

/** Metres that the barriers add to a sound going from `a` to `b`. One that `a` is in has been paid for already. */
export function soundPenalty<P>(
  barriers: readonly Barrier[],
  a: P,
  b: P,
  crosses: (box: Box, a: P, b: P) => boolean,
): number {
  let penalty = 0;
  for (const barrier of barriers)
    if (crosses(barrier, a, b) && !crosses(barrier, a, a)) penalty += barrier.soundPenalty ?? Infinity;
  return penalty;
}
