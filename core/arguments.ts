import { GloamError } from './errors.js';
import { isRecord } from './json.js';
import { isSafeKey, suggestion } from './names.js';
import { normalize, type Vec3 } from './vector.js';

/** Past this, squared distances and sums of times would lose whole metres and milliseconds. */
const LARGEST = 1e15;

export function invalidArgument(what: string, wanted: string, value: unknown): GloamError {
  const shown =
    typeof value === 'string' ? `"${value}"` : Object(value) === value ? `that ${typeof value}` : String(value);
  return new GloamError('invalid-argument', `${what} must be ${wanted}, not ${shown}.`);
}

export function checkNumber(value: unknown, what: string, min = -LARGEST, max = LARGEST): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  const range = max < LARGEST ? ` from ${min} to ${max}` : min > -LARGEST ? ` of ${min} or more` : '';
  throw invalidArgument(what, `a finite number${range}`, value);
}

export function checkDuration(value: unknown, what: string): number {
  return checkNumber(value, what, 0);
}

export function checkId(value: unknown, what: string): string {
  if (typeof value !== 'string' || value === '') throw invalidArgument(what, 'a non-empty string', value);
  if (!isSafeKey(value))
    throw new GloamError('invalid-argument', `${what} cannot be "${value}": JavaScript reserves that name.`);
  return value;
}

/** Returns a copy, so that a game may go on changing its own vector. */
export function checkVec3(value: unknown, what: string): Vec3 {
  if (typeof value !== 'object' || value === null) throw invalidArgument(what, 'a vector { x, y, z }', value);
  const { x, y, z } = value as Partial<Vec3>;
  return { x: checkNumber(x, `${what}.x`), y: checkNumber(y ?? 0, `${what}.y`), z: checkNumber(z, `${what}.z`) };
}

export function checkDirection(value: unknown, what: string): Vec3 {
  const direction = normalize(checkVec3(value, what));
  if (direction === undefined)
    throw new GloamError('invalid-argument', `${what} must point somewhere: it has no length.`);
  return direction;
}

/** `old` with the changes made. A key set to undefined changes nothing, as it would once a journal had recorded it. */
export function withChanges(old: object, changes: unknown): object {
  if (!isRecord(changes)) throw invalidArgument('The changes', 'an object', changes);
  return { ...old, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) };
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkOptions(options: unknown, call: string, known: readonly string[]): void {
  if (!isRecord(options)) throw invalidArgument(`The options of ${call}`, 'an object', options);
  const stray = Object.keys(options).find((key) => !known.includes(key));
  if (stray !== undefined)
    throw new GloamError('invalid-argument', `${call} has no option "${stray}".${suggestion(stray, known)}`);
}
