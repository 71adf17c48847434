// What JSON loses of a game's own data, and a save notes so that the game goes on the same: the order of keys, which a
// database may change, and which parts of a slice are one object. Gloam's own code depends on neither.

import { sameJson } from '../../../core/json.js';
import type { WorldState } from '../systems.js';
import { Shapes } from './shapes.js';

type Path = readonly (string | number)[];
type Parent = Record<string | number, unknown>;

export interface GameDataNotes {
  /** The distinct lists of keys, and which of them each object has, in the order of a walk over the data. */
  readonly keyOrder: { readonly lists: readonly (readonly string[])[]; readonly uses: readonly number[] };
  /** Pairs of paths within the slices: the second leads to the same object as the first. */
  readonly shared: readonly (readonly [Path, Path])[];
}

interface Data {
  readonly content: object;
  readonly state: WorldState;
}

export const NO_NOTES: GameDataNotes = { keyOrder: { lists: [], uses: [] }, shared: [] };

/** The keys of the slices of a game's own systems and charts have a prefix, such as `game:`. */
export const isGameKey = (key: string): boolean => key.includes(':');

const gameKeysOf = ({ slices }: WorldState): string[] => Object.keys(slices).filter(isGameKey).sort();

/** Visits each object whose keys a game's code may go through, until `visit` says to stop. */
function walkRecords({ content, state }: Data, visit: (record: Record<string, unknown>) => boolean): void {
  function walk(value: unknown): boolean {
    if (typeof value !== 'object' || value === null) return true;
    if (Array.isArray(value)) return value.every(walk);
    return visit(value as Record<string, unknown>) && Object.values(value).every(walk);
  }
  const ofAgents = state.agents.map(({ blackboard, memory, controllerChart, fearChart }) => [
    blackboard,
    memory.data,
    memory.locals,
    controllerChart.context,
    fearChart.context,
  ]);
  walk([gameKeysOf(state).map((key) => state.slices[key]), content, state.slices.places, ofAgents]);
}

function keyOrderOf(data: Data): GameDataNotes['keyOrder'] {
  const shapes = new Shapes();
  const values: unknown[] = [null];
  const uses: number[] = [];
  walkRecords(data, (record) => uses.push(shapes.read(record, values, 0).index) > 0);
  return { lists: shapes.list.map(({ keys }) => keys), uses };
}

function sharedIn(state: WorldState): GameDataNotes['shared'] {
  const seen = new Map<object, Path>();
  const shared: [Path, Path][] = [];
  function walk(value: unknown, parent: Path, key: string | number): void {
    if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return;
    const path = [...parent, key];
    const first = seen.get(value);
    if (first !== undefined) shared.push([first, path]);
    else {
      seen.set(value, path);
      for (const [inner, item] of Array.isArray(value) ? value.entries() : Object.entries(value))
        walk(item, path, inner);
    }
  }
  // A chart's context is replaced and never changed, so what it shares does not matter.
  for (const key of gameKeysOf(state)) if (key.startsWith('game:')) walk(state.slices[key], [], key);
  return shared;
}

export const noteGameData = (live: Data): GameDataNotes => ({
  keyOrder: keyOrderOf(live),
  shared: sharedIn(live.state),
});

/** Notes that no longer fit, as in a save that was edited, are passed over. */
export function restoreGameData({ keyOrder, shared, ...data }: Data & GameDataNotes): void {
  let next = 0;
  if (keyOrder.uses.length > 0) {
    walkRecords(data, (record) => {
      const wanted = keyOrder.lists[keyOrder.uses[next++] ?? -1];
      const keys = Object.keys(record);
      if (sameJson(keys, wanted)) return true;
      if (wanted?.length !== keys.length || !wanted.every((key) => Object.hasOwn(record, key))) return false;
      for (const key of wanted) {
        const value = record[key];
        delete record[key];
        record[key] = value;
      }
      return true;
    });
  }
  const follow = (path: Path): unknown =>
    path.reduce<unknown>(
      (value, key) => (Object.hasOwn(Object(value), key) ? (value as Parent)[key] : undefined),
      data.state.slices,
    );
  for (const [first, second] of shared) {
    const value = follow(first);
    if (value !== undefined && sameJson(value, follow(second)))
      (follow(second.slice(0, -1)) as Parent)[second.at(-1) ?? ''] = value;
  }
}
