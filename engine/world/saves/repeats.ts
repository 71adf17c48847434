// Writes a long list of whole numbers as short text. A stretch that has come before is written as its length and how far
// back it was, as in LZ77. Each number is written in base 32, lowest digit first. The text is hashed, so it
// must never change with a library's version, and the journal needs it written a part on each tick.
import type { Job } from '../../../core/job.js';

/** The 32 characters from "]" are digits that end a number, and the 32 from ";" are digits that more follow. JSON escapes none. */
const LAST_DIGITS = 93;
const OTHER_DIGITS = 59;
const MOST_LETTERS = 7;
const SHORTEST_REPEAT = 4;
const TABLE_BITS = 15;
/** Letters that are made into a string in one call, which takes them as its arguments. */
const LETTERS_AT_ONCE = 4096;

interface Writing {
  /** Where each hash of four numbers was last seen. */
  readonly seen: Int32Array;
  /** Those of the piece of text that is being written. */
  readonly letters: Uint8Array;
  readonly pieces: string[];
}

/** Gives the place after its last letter. */
function write(letters: Uint8Array, start: number, number: number): number {
  let end = start;
  let rest = number;
  for (; rest > 31; rest >>>= 5) letters[end++] = OTHER_DIGITS + (rest & 31);
  letters[end] = LAST_DIGITS + rest;
  return end + 1;
}

/** Writes one piece of text, from the number at `start`, and says how far it got. */
function writePiece(numbers: Int32Array, start: number, { seen, letters, pieces }: Writing): number {
  const count = numbers.length;
  let at = start;
  let written = 0;
  while (at < count && written < LETTERS_AT_ONCE) {
    let length = 0;
    let from = at;
    if (at > 0 && at + SHORTEST_REPEAT <= count) {
      let hash = 0;
      for (let ahead = 0; ahead < SHORTEST_REPEAT; ahead++)
        hash = Math.imul(hash ^ (numbers[at + ahead] as number), 0x9e3779b1);
      from = seen[hash >>> (32 - TABLE_BITS)] as number;
      seen[hash >>> (32 - TABLE_BITS)] = at;
      while (at + length < count && numbers[from + length] === numbers[at + length]) length++;
    }
    if (length < SHORTEST_REPEAT) written = write(letters, written, 2 * (numbers[at++] as number));
    else {
      written = write(letters, write(letters, written, 2 * length + 1), at - from);
      at += length;
    }
  }
  pieces.push(Reflect.apply(String.fromCharCode, null, letters.subarray(0, written)));
  return at;
}

/** The numbers must be whole, of at most 30 bits and not negative. */
export function* writeRepeats(numbers: Int32Array, parts: number): Job<string> {
  const writing: Writing = {
    seen: new Int32Array(1 << TABLE_BITS),
    letters: new Uint8Array(LETTERS_AT_ONCE + 2 * MOST_LETTERS),
    pieces: [],
  };
  for (let at = 0, part = 1; part <= parts; part++) {
    while (at < (numbers.length * part) / parts) at = writePiece(numbers, at, writing);
    yield part / parts;
  }
  return writing.pieces.join('');
}

export const garbled = (): Error => new Error('its packed state is garbled.');

/** Throws unless the text holds just `count` numbers. */
export function readRepeats(text: string, count: number): Int32Array {
  const numbers = new Int32Array(count);
  let next = 0;
  function read(): number {
    for (let number = 0, place = 0; place < MOST_LETTERS; place++) {
      const letter = text.charCodeAt(next++);
      const digit = letter - (letter < LAST_DIGITS ? OTHER_DIGITS : LAST_DIGITS);
      if (!(digit >= 0 && digit < 32)) break;
      number |= digit << (5 * place);
      if (letter >= LAST_DIGITS) return number >>> 0;
    }
    throw garbled();
  }
  for (let at = 0; at < count; ) {
    const number = read();
    if (number % 2 === 0) numbers[at++] = number >>> 1;
    else {
      const end = at + (number >>> 1);
      const back = read();
      if (back < 1 || back > at || end > count) throw garbled();
      for (; at < end; at++) numbers[at] = numbers[at - back] as number;
    }
  }
  if (next !== text.length) throw garbled();
  return numbers;
}
