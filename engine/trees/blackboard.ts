import { type Issue, issuesError } from '../../core/errors.js';
import { type Fading, fadedAt } from '../../core/fading.js';
import { cloneJson, isRecord, type Json } from '../../core/json.js';
import { lookUp, suggestion } from '../../core/names.js';

export type Blackboard = Record<string, unknown>;

/** A key of any type may also hold null, which means that it is not set. */
export type KeyType = 'boolean' | 'number' | 'string' | 'vector' | 'list' | 'json';

export interface KeyDeclaration {
  readonly type: KeyType;
  /** Otherwise false for a boolean, 0 for a number and null for the rest. */
  readonly default?: Json;
  /** Where the tree is a subtree, each use of it has this key to itself. */
  readonly private?: boolean;
}

export type KeyDeclarations = Readonly<Record<string, KeyType | KeyDeclaration>>;

export const KEY_TYPES: Readonly<Record<KeyType, { readonly wanted: string; accepts(value: unknown): boolean }>> = {
  boolean: { wanted: 'true or false', accepts: (value) => typeof value === 'boolean' },
  number: { wanted: 'a finite number', accepts: Number.isFinite },
  string: { wanted: 'a string', accepts: (value) => typeof value === 'string' },
  vector: {
    wanted: 'a vector { x, y, z }',
    accepts: (value) =>
      isRecord(value) && Number.isFinite(value.x) && Number.isFinite(value.y) && Number.isFinite(value.z),
  },
  list: { wanted: 'a list', accepts: Array.isArray },
  json: { wanted: 'plain JSON', accepts: (value) => value !== undefined },
};

export function declarationOf(declared: KeyType | KeyDeclaration): KeyDeclaration {
  return typeof declared === 'string' ? { type: declared } : declared;
}

export function initialValue({ type, default: given }: KeyDeclaration): Json {
  if (given !== undefined) return cloneJson(given);
  return type === 'boolean' ? false : type === 'number' ? 0 : null;
}

export function holds(type: KeyType, value: unknown): boolean {
  return value === null || KEY_TYPES[type].accepts(value);
}

/** A stock service may store a number as one that fades, so that its tree need not be ticked to keep it true. */
export const isFading = (type: KeyType | undefined, value: unknown): value is Fading =>
  type === 'number' && Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

/** Replaces each fading number by its value at a time, for code that reads the blackboard itself. */
export function fixFading(blackboard: Blackboard, keys: KeyDeclarations, nowMs: number): void {
  for (const key in blackboard) {
    const value = blackboard[key];
    const declared = Array.isArray(value) ? lookUp(keys, key) : undefined;
    if (declared && isFading(declarationOf(declared).type, value)) blackboard[key] = fadedAt(value, nowMs);
  }
}

/** The faults in values meant for a blackboard, each with its key as the path. */
export function validateBlackboard(keys: KeyDeclarations, values: Readonly<Blackboard>): Issue[] {
  return Object.entries(values).flatMap(([key, value]) => {
    const declared = lookUp(keys, key);
    if (declared === undefined)
      return [{ path: [key], message: `is not a declared blackboard key.${suggestion(key, Object.keys(keys))}` }];
    const { type } = declarationOf(declared);
    return value === undefined || holds(type, value)
      ? []
      : [{ path: [key], message: `must be ${KEY_TYPES[type].wanted}.` }];
  });
}

// Parsed, this gives an object with room for just these keys, where assigning 20 or so one by one would make a hash table
// several times the size. A number's key holds a fraction first, so that V8 will write to it without allocating.
function templateOf(keys: KeyDeclarations): string {
  const firstOf = (declared: KeyDeclarations[string]) => (declarationOf(declared).type === 'number' ? 0.5 : null);
  return JSON.stringify(Object.fromEntries(Object.entries(keys).map(([key, declared]) => [key, firstOf(declared)])));
}

/** For making many blackboards of keys that do not change. */
export function blackboardMaker(keys: KeyDeclarations): (values: Readonly<Blackboard>) => Blackboard {
  let template: string | undefined;
  return (values) => {
    const issues = validateBlackboard(keys, values);
    if (issues.length > 0) throw issuesError('invalid-argument', issues);
    template ??= templateOf(keys);
    const blackboard: Blackboard = JSON.parse(template);
    for (const [key, declared] of Object.entries(keys)) {
      const given = lookUp(values, key);
      blackboard[key] =
        given === undefined ? initialValue(declarationOf(declared)) : cloneJson(given, `The key "${key}"`);
    }
    return blackboard;
  };
}

/** Every declared key, holding a copy of its value in `values` or of its default. */
export function createBlackboard(keys: KeyDeclarations, values: Readonly<Blackboard> = {}): Blackboard {
  return blackboardMaker(keys)(values);
}
