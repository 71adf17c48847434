// A crowd's state is mostly the same keys and values again and again. Packed, it holds each of them once. Equal values
// pack to equal JSON, whatever the order of their keys and whichever of their parts are one object.
import { scramble } from '../../../core/hash.js';
import type { Job } from '../../../core/job.js';
import { DEEPEST, type Json } from '../../../core/json.js';
import { LIMITS } from '../../../core/limits.js';
import { type Capture, Kind, Word } from './capture.js';
import { garbled, readRepeats, writeRepeats } from './repeats.js';
import type { Shape } from './shapes.js';

export interface Packed {
  /** Each set of keys, as a record of zeros. The order of its keys is only kept so that loaded records look the same. */
  readonly shapes: readonly Readonly<Record<string, 0>>[];
  /** Each string, and each number that is no code by itself, in the order in which they first come. */
  readonly pool: readonly (string | number)[];
  /** A capture's codes, but that a value of the pool is `NEW` the first time, and `FIRST_KNOWN + 4 * index` after that. */
  readonly codes: string;
  readonly count: number;
}

const NEW = Word.Number;
const FIRST_KNOWN = Word.Text;
/** A job takes this many parts over each of its passes, so a part grows with the crowd only as a tick does. */
const PARTS = 8;

/** What has come so far, as a capture's codes are rewritten. */
interface Pooling {
  readonly shapes: Record<string, 0>[];
  readonly pool: (string | number)[];
  /** Codes, by the index of a capture's shape. Zero until it has come. */
  readonly shapeCodes: Int32Array;
  /** Codes, by a shape's sorted keys. */
  readonly keyCodes: Map<string, number>;
  readonly textCodes: Map<string, number>;
  /** Pairs of a number and its code, by the number's hash. It is far quicker than a Map, and a clash only costs a repeat. */
  readonly numberSlots: Float64Array;
  numbersRead: number;
  textsRead: number;
}

function addShape({ shapes, shapeCodes, keyCodes }: Pooling, { index, keys, order }: Shape): number {
  const name = JSON.stringify(order.map((at) => keys[at]));
  const code =
    keyCodes.get(name) ?? 4 * (shapes.push(Object.fromEntries(keys.map((key) => [key, 0]))) - 1) + Kind.Record;
  keyCodes.set(name, code);
  shapeCodes[index] = code;
  return code;
}

/** Rewrites codes in place, so that they name shapes and values by the order in which they first come. */
function poolCodes(pooling: Pooling, { codes, numbers, texts, shapes }: Capture, start: number, end: number): void {
  const { pool, shapeCodes, textCodes, numberSlots } = pooling;
  const halves = new Int32Array(numbers.buffer);
  const evenSlots = numberSlots.length - 2;
  for (let at = start; at < end; at++) {
    const code = codes[at] as number;
    if (code === Word.Number) {
      const next = pooling.numbersRead++;
      const number = numbers[next] as number;
      const slot = scramble((halves[2 * next] as number) ^ (halves[2 * next + 1] as number)) & evenSlots;
      if (numberSlots[slot] === number) codes[at] = numberSlots[slot + 1] as number;
      else {
        numberSlots[slot] = number;
        numberSlots[slot + 1] = FIRST_KNOWN + 4 * (pool.push(number) - 1);
      }
    } else if (code === Word.Text) {
      const text = texts[pooling.textsRead++] as string;
      const known = textCodes.get(text);
      if (known === undefined) textCodes.set(text, FIRST_KNOWN + 4 * (pool.push(text) - 1));
      codes[at] = known ?? NEW;
    } else if ((code & 3) === Kind.Record)
      codes[at] = shapeCodes[code >> 2] || addShape(pooling, shapes.list[code >> 2] as Shape);
  }
}

/** Null for an empty capture. It uses the capture up. */
export function* pack(capture: Capture): Job<Packed | null> {
  const count = capture.codeCount;
  if (count === 0) return null;
  const pooling: Pooling = {
    shapes: [],
    pool: [],
    shapeCodes: new Int32Array(capture.shapes.list.length),
    keyCodes: new Map(),
    textCodes: new Map(),
    numberSlots: new Float64Array(1 << (32 - Math.clz32(capture.numberCount + 1))),
    numbersRead: 0,
    textsRead: 0,
  };
  const endOf = (part: number): number => Math.ceil((count * part) / PARTS);
  for (let part = 0; part < PARTS; part++) {
    poolCodes(pooling, capture, endOf(part), endOf(part + 1));
    yield 0;
  }
  const codes = yield* writeRepeats(capture.codes.subarray(0, count), PARTS);
  return { shapes: pooling.shapes, pool: pooling.pool, codes, count };
}

/** The values that were captured, in order. They share nothing with each other or with `packed`. */
export function unpack({ shapes, pool, codes: text, count }: Packed): Json[] {
  if (!(count <= LIMITS.saveBytes / 4) || pool.some((value) => typeof value === 'object')) throw garbled();
  const codes = readRepeats(text, count);
  const sortedKeys = shapes.map((shape) => Object.keys(shape).sort());
  let at = 0;
  let poolRead = 0;

  function read(depth: number): Json {
    const code = codes[at++];
    if (code === undefined || depth > DEEPEST) throw garbled();
    const payload = code >> 2;
    switch (code & 3) {
      case Kind.Whole:
        return payload - 1;
      case Kind.List: {
        const list: Json[] = [];
        while (list.length < payload) list.push(read(depth + 1));
        return list;
      }
      case Kind.Record: {
        const keys = sortedKeys[payload];
        if (keys === undefined) throw garbled();
        const record: Record<string, Json> = { ...shapes[payload] };
        for (const key of keys) record[key] = read(depth + 1);
        return record;
      }
    }
    if (code < NEW) return code === Word.Null ? null : code === Word.True;
    const value = pool[code === NEW ? poolRead++ : (code - FIRST_KNOWN) >> 2];
    if (value === undefined) throw garbled();
    return value;
  }

  const values: Json[] = [];
  while (at < count) values.push(read(0));
  return values;
}
