// Copies JSON values into a few flat lists. It is the one part of a snapshot that cannot wait until the world has moved
// on, so it makes no objects for the collector to move, and leaves all that it can to the packing.
import { DEEPEST, isPlain } from '../../../core/json.js';
import { grown } from '../../space/bodies/poses.js';
import { Shapes } from './shapes.js';

/**
 * Each value is one code, `4 * payload + kind`. A list's items follow it, and so do a record's values, in the order of
 * its sorted keys.
 */
export enum Kind {
  /** The payload is the number plus one, since -1 is common. */
  Whole,
  /** The code is a `Word`. */
  Word,
  /** The payload is the length. */
  List,
  /** The payload is the index of the shape. */
  Record,
}

export enum Word {
  Null = 1,
  False = Null + 4,
  True = False + 4,
  /** The next of the numbers that are kept beside the codes. */
  Number = True + 4,
  /** The next of the strings. */
  Text = Number + 4,
}

const LARGEST_WHOLE = 1 << 26;
/** What is captured lies this deep in a save's state, so it is refused no later than `cloneJson` would refuse that. */
const DEPTH_IN_STATE = 2;
/** Records by id have ever new shapes, so all shapes are forgotten once they have this many keys. */
const MOST_KEYS = 50_000;

const isWhole = (value: number): boolean => (value | 0) === value && value >= -1 && value < LARGEST_WHOLE;
const wholeCode = (value: number): number => 4 * (value + 1) + Kind.Whole;

/** Far fewer than a call may have arguments. */
const LONGEST_SPREAD = 1024;
const SHORT_LIST = 16;

/** V8 has a dozen layouts of list, and a loop that meets them all is slow. These copies all have the same one. */
const listOf = (...items: unknown[]): unknown[] => items;

export class Capture {
  codes = new Int32Array(1024);
  codeCount = 0;
  numbers = new Float64Array(1024);
  numberCount = 0;
  readonly texts: string[] = [];
  shapes = new Shapes();
  private textCount = 0;
  /** The values written, and those that the open lists and records have yet to write. */
  private reserved = 0;
  /** The values of the open records, outermost first. */
  private readonly stack: unknown[] = [null];

  /** Starts again in the same memory. */
  clear(): void {
    this.codeCount = this.numberCount = this.textCount = this.reserved = 0;
    if (this.shapes.keyCount > MOST_KEYS) this.shapes = new Shapes();
  }

  /** Throws if the value is not plain JSON. `cloneJson` can then say where. */
  add(value: unknown): void {
    this.reserve(1);
    this.addValue(value, 0, DEPTH_IN_STATE);
  }

  private addValue(value: unknown, top: number, depth: number): void {
    let code: number;
    if (typeof value === 'number') {
      if (isWhole(value)) code = wholeCode(value);
      else if (Number.isFinite(value)) {
        if (this.numberCount === this.numbers.length) this.numbers = grown(this.numbers, 2 * this.numberCount);
        this.numbers[this.numberCount++] = value;
        code = Word.Number;
      } else throw new Error('A number is not finite.');
    } else if (value === null) code = Word.Null;
    else if (typeof value === 'string') {
      this.texts[this.textCount++] = value;
      code = Word.Text;
    } else if (typeof value === 'boolean') code = value ? Word.True : Word.False;
    else {
      this.addParts(value, top, depth + 1);
      return;
    }
    this.codes[this.codeCount++] = code;
  }

  private addParts(value: unknown, top: number, depth: number): void {
    if (typeof value !== 'object' || depth > DEEPEST) throw new Error('A value is not JSON.');
    if (Array.isArray(value)) {
      if (value.length > SHORT_LIST && typeof value[0] === 'number') this.addNumbers(value, top, depth);
      else if (value.length <= LONGEST_SPREAD) this.addList(listOf(...value), top, depth);
      else this.addList(Array.from(value), top, depth);
    } else if (value?.constructor === Object || isPlain(value as object)) {
      const { stack } = this;
      const { index, order } = this.shapes.read(value as Record<string, unknown>, stack, top);
      const { length } = order;
      this.reserve(length);
      this.codes[this.codeCount++] = 4 * index + Kind.Record;
      for (let at = 0; at < length; at++) this.addValue(stack[top + (order[at] as number)], top + length, depth);
    } else throw new Error('A value is an instance of a class.');
  }

  private addList(items: readonly unknown[], top: number, depth: number): void {
    this.reserve(items.length);
    this.codes[this.codeCount++] = 4 * items.length + Kind.List;
    for (let at = 0; at < items.length; at++) this.addValue(items[at], top, depth);
  }

  /** A long list that starts with a number, such as a tree's cells, is mostly of small whole ones, and needs no copy. */
  private addNumbers(items: readonly unknown[], top: number, depth: number): void {
    this.reserve(items.length);
    this.codes[this.codeCount++] = 4 * items.length + Kind.List;
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      if (typeof item === 'number' && isWhole(item)) this.codes[this.codeCount++] = wholeCode(item);
      else this.addValue(item, top, depth);
    }
  }

  private reserve(values: number): void {
    this.reserved += values;
    if (this.reserved > this.codes.length) this.codes = grown(this.codes, this.reserved);
  }
}
