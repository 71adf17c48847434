/** Computes once per object and forgets with it. For compiling frozen content: worlds that share it share the result. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

/** The same by text, which cannot be held weakly: only the last few results are kept. They must be frozen. */
export function memoizeRecent<Value>(kept: number, compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.delete(key);
    known.set(key, value);
    if (known.size > kept) known.delete(known.keys().next().value as string);
    return value;
  };
}
