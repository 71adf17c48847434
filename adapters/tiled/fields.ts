import { quote } from '../../core/files.js';
import { isRecord } from '../../core/json.js';
import { commaAdvice, foldName, parseBoolean, parseDecimal } from '../../core/text.js';
import { fault } from './fault.js';

/** A part of a Tiled file in the shape of Tiled's JSON. Nothing in it is checked yet, and from XML every value is text. */
export type Fields = Readonly<Record<string, unknown>>;

/** Custom properties by folded name. */
export type Properties = ReadonlyMap<string, { readonly name: string; readonly value: unknown }>;

/** Pixel coordinates stay exact, and their squares finite, below this. */
const LARGEST = 1e10;
const NO_PROPERTIES: Properties = new Map();

export function show(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  return Array.isArray(value) ? 'a list' : isRecord(value) ? 'an object' : String(value);
}

export function numberOf(value: unknown, what: string, fallback?: number): number {
  if (value === undefined && fallback !== undefined) return fallback;
  if (value === undefined) throw fault(`${what} is missing.`);
  const number = typeof value === 'string' ? parseDecimal(value) : value;
  if (typeof number === 'number' && Math.abs(number) <= LARGEST) return number;
  if (typeof number === 'number') throw fault(`${what} is ${number}, past the limit of ${LARGEST}.`, 'limit-exceeded');
  throw fault(`${what} must be a number, not ${show(value)}.${typeof value === 'string' ? commaAdvice(value) : ''}`);
}

export function wholeOf(value: unknown, what: string, least = -LARGEST, fallback?: number): number {
  const number = numberOf(value, what, fallback);
  if (Number.isInteger(number) && number >= least) return number;
  throw fault(`${what} must be a whole number${least > -LARGEST ? ` of ${least} or more` : ''}, not ${number}.`);
}

export function textOf(value: unknown, what: string): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value).normalize('NFC');
  if (value === undefined || value === null) return '';
  throw fault(`${what} must be text, not ${show(value)}.`);
}

/** Tiled had no typed properties before 0.16, and designers still leave them as text. */
export function flagOf(value: unknown): boolean | undefined {
  if (typeof value === 'boolean') return value;
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const word = String(value).trim().toLowerCase();
  return word === '1' || word === 'yes' ? true : word === '0' || word === 'no' ? false : parseBoolean(word);
}

export function listOf(value: unknown, what: string): Fields[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value) && value.every(isRecord)) return value;
  throw fault(`${what} must be a list of objects.`);
}

/** Reads a list of `{ name, value }`, or the table by name that Tiled wrote before 1.2. */
export function propertiesOf(value: unknown, what: string): Properties {
  const entries = isRecord(value)
    ? Object.entries(value).map(([name, item]) => ({ name, value: item }))
    : listOf(value, `The properties of ${what}`);
  if (entries.length === 0) return NO_PROPERTIES;
  return new Map(
    entries.map((entry) => {
      const name = textOf(entry.name, `The name of a property of ${what}`).trim();
      return [foldName(name), { name, value: entry.value }];
    }),
  );
}

/** Tiled 1.9 alone calls it `class`. */
export const classOf = (fields: Fields, what: string): string =>
  textOf(fields.type, `The class of ${what}`) || textOf(fields.class, `The class of ${what}`);
