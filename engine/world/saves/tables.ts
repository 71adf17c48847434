// Reads the tables of format 2. Each stood for a long collection: templates, and for each row a patch on one of them.
import { cloneJson, isRecord, type Json } from '../../../core/json.js';
import { lookUp } from '../../../core/names.js';

/**
 * A list is pairs of a place and that place's own patch. A place is an index into the template's items or its sorted
 * keys, or the name of a key that it lacks. `{ whole }` is an object or list that has no use for the template, and `{}`
 * takes a key away. Anything else is the value itself.
 */
type Patch = Json;

interface Table {
  /** Where in the state the collection belongs. The state has null there. */
  readonly path: readonly string[];
  /** For a collection by name: each row's key. Null for a list. */
  readonly keys: readonly string[] | null;
  readonly templates: readonly Json[];
  /** For each row, the index of its template. */
  readonly kinds: readonly number[];
  readonly rows: readonly Patch[];
}

type Parent = Record<string | number, unknown>;

/** Changes `value`, and gives the result. */
function patched(value: unknown, patch: Patch): unknown {
  if (!Array.isArray(patch)) return isRecord(patch) ? patch.whole : patch;
  const keys = isRecord(value) ? Object.keys(value).sort() : [];
  for (let at = 0; at < patch.length; at += 2) {
    const key = typeof patch[at] === 'number' ? (keys[patch[at]] ?? patch[at]) : String(patch[at]);
    if (key !== '__proto__')
      (value as Parent)[key] = patched(
        Object.hasOwn(value as Parent, key) ? (value as Parent)[key] : null,
        patch[at + 1],
      );
  }
  return value;
}

/** The save, with each table's rows in their place in the state. */
export function withoutTables({ tables, ...save }: Parent): Parent {
  for (const { path, keys, templates, kinds, rows } of tables as Table[]) {
    // The outer copy drops the keys that a patch took away.
    const items = rows.map((row, index) => cloneJson(patched(cloneJson(templates[kinds[index] as number]), row)));
    const parent = path.slice(0, -1).reduce((outer, key) => lookUp(outer, key) as Parent, save.state as Parent);
    const last = path.at(-1) as string;
    if (lookUp(parent, last) !== null) throw new Error(`it has no place for the table ${path.join('.')}.`);
    parent[last] = keys === null ? items : Object.fromEntries(keys.map((key, index) => [key, items[index]]));
  }
  return save;
}
