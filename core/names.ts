import leven from 'leven';
import { GloamError, textOf } from './errors.js';

const LONGEST_COMPARED = 100;
const MOST_LISTED = 12;

/** The known name that `name` is most likely a slip for, if any is close. */
export function nearestName(name: string, known: Iterable<string>): string | undefined {
  if (name.length > LONGEST_COMPARED) return undefined;
  const wanted = name.toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, Math.ceil(wanted.length * 0.4)) + 1;
  for (const candidate of known) {
    const lower = candidate.toLowerCase();
    const edits = leven(wanted, lower, { maxDistance: least });
    const distance = wanted.length > 2 && lower.startsWith(wanted) ? Math.min(edits, 2) : edits;
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

/** A sentence to append to a refusal, with its leading space: the nearest name, else the choices if they are few. */
export function suggestion(name: string, known: Iterable<string>): string {
  const names = [...known];
  const nearest = nearestName(name, names);
  if (nearest !== undefined) return ` Did you mean "${nearest}"?`;
  return names.length > 0 && names.length <= MOST_LISTED ? ` The choices are ${names.join(', ')}.` : '';
}

export function unknownName(kind: string, name: unknown, known: Iterable<string>): GloamError {
  return new GloamError('unknown-name', `There is no ${kind} "${textOf(name)}".${suggestion(textOf(name), known)}`);
}

/** Reads a table by a user's name without reaching `Object.prototype`. */
export function lookUp<T>(table: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  return table !== undefined && typeof name === 'string' && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** Whether `name` is safe as the key of a plain object: `__proto__` and `constructor` are not. */
export function isSafeKey(name: string): boolean {
  return !(name in Object.prototype);
}
