import { formatPath, GloamError } from './errors.js';

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

export const DEEPEST = 200;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether an object is no instance of a class, such as a Map, whose contents JSON would lose. */
export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

class NotJson {
  readonly path: (string | number)[] = [];
  constructor(readonly found: string) {}
}

/** The commonest record of all. A literal copy is quicker, smaller, and of the one layout that vector code is tuned to. */
function isVector(value: object): value is { x: number; y: number; z: number } {
  let count = 0;
  for (const key in value)
    if (key !== 'xyz'[count++] || !Number.isFinite((value as Record<string, unknown>)[key])) return false;
  return count === 3;
}

function cloneAt(value: unknown, depth: number): unknown {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value === 0 ? 0 : value;
  if (typeof value !== 'object')
    throw new NotJson(typeof value === 'number' ? String(value) : `of type ${typeof value}`);
  if (depth > DEEPEST) throw new NotJson(`circular, or nested more than ${DEEPEST} deep`);
  let key: string | number = 0;
  try {
    if (Array.isArray(value)) {
      const items: unknown[] = [];
      for (; key < value.length; key++) items.push(cloneAt(value[key], depth + 1));
      return items;
    }
    if (isPlain(value)) {
      if (isVector(value)) return { x: value.x || 0, y: value.y || 0, z: value.z || 0 };
      const record: Record<string, unknown> = {};
      for (key in value) {
        const item = (value as Record<string, unknown>)[key];
        if (key === '__proto__') throw new NotJson('a reserved key');
        if (item !== undefined) record[key] = cloneAt(item, depth + 1);
      }
      return record;
    }
  } catch (error) {
    if (error instanceof NotJson) error.path.unshift(key);
    throw error;
  }
  throw new NotJson(`a ${value.constructor?.name ?? 'class instance'}`);
}

/** A deep copy that refuses, by path, whatever would not come back from `JSON.stringify` as it went in. */
export function cloneJson<T>(value: T, what = 'The value'): T {
  try {
    return cloneAt(value, 0) as T;
  } catch (error) {
    if (!(error instanceof NotJson)) throw error;
    const place = error.path.length > 0 ? formatPath(error.path.slice(0, 12)) : 'it';
    throw new GloamError('invalid-argument', `${what} must be plain JSON, but ${place} is ${error.found}.`);
  }
}

export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object') return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameJson(item, b[i]));
  if (!isRecord(a) || !isRecord(b)) return false;
  for (const key in a) if (!sameJson(a[key], b[key])) return false;
  for (const key in b) if (a[key] === undefined && b[key] !== undefined) return false;
  return true;
}

export function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.freeze(value);
    for (const item of Object.values(value)) deepFreeze(item);
  }
  return value;
}
