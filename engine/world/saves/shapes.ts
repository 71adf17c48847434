// Tells which records have the same keys in the same order, without making a list of keys for each record.

export interface Shape {
  /** Its place in `Shapes.list`. */
  readonly index: number;
  readonly keys: readonly string[];
  /** The indexes of the keys, in the order that sorts them. */
  readonly order: readonly number[];
}

/** A node of a trie, which stands for the keys on the way to it. */
class KeyPath {
  shape: Shape | undefined;
  /** The branch last taken, which is nearly always the next to be taken too. */
  lastKey: string | undefined;
  last: KeyPath = this;
  private branches: Map<string, KeyPath> | undefined;

  branch(key: string): KeyPath {
    if (this.lastKey !== undefined) this.branches ??= new Map([[this.lastKey, this.last]]);
    const known = this.branches?.get(key);
    this.lastKey = key;
    this.last = known ?? new KeyPath();
    if (known === undefined) this.branches?.set(key, this.last);
    return this.last;
  }
}

export class Shapes {
  readonly list: Shape[] = [];
  /** Of all the shapes together. */
  keyCount = 0;
  private readonly root = new KeyPath();

  /** Writes the record's values to `values`, from the index `from` on. As in JSON, a key with no value does not count. */
  read(record: Readonly<Record<string, unknown>>, values: unknown[], from: number): Shape {
    let path = this.root;
    let end = from;
    for (const key in record) {
      const value = record[key];
      if (value === undefined) continue;
      values[end++] = value;
      path = key === path.lastKey ? path.last : path.branch(key);
    }
    path.shape ??= this.add(record);
    return path.shape;
  }

  private add(record: Readonly<Record<string, unknown>>): Shape {
    const keys: string[] = [];
    for (const key in record) if (record[key] !== undefined) keys.push(key);
    if (keys.includes('__proto__')) throw new Error('__proto__ is a reserved key.');
    const order = keys.map((_, index) => index).sort((a, b) => ((keys[a] as string) < (keys[b] as string) ? -1 : 1));
    const shape = { index: this.list.length, keys, order };
    this.list.push(shape);
    this.keyCount += keys.length;
    return shape;
  }
}
