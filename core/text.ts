import type { GloamErrorCode } from './errors.js';
import { type FileData, fileError, placeFinder, tooLarge } from './files.js';

/** How many of the first bytes decide whether a file with no byte-order mark is UTF-16. */
const SAMPLED = 4096;

function encodingOf(bytes: Uint8Array): string {
  const [a, b, c, d] = bytes;
  if ((c === 0 && d === 0 && (b === 0 || b === 0xfe)) || (a === 0 && b === 0)) return 'utf-32';
  if (a === 0xff && b === 0xfe) return 'utf-16le';
  if (a === 0xfe && b === 0xff) return 'utf-16be';
  // Text never holds a zero, but in UTF-16 every space, digit and line end has one.
  const sample = bytes.subarray(0, SAMPLED);
  const zerosAt = (parity: number) => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) > sample.length / 32) return odd > even ? 'utf-16le' : 'utf-16be';
  const declared = /^<\?xml[^>]*encoding=["'](iso-8859-\d|windows-125\d)["']/i;
  return declared.exec(String.fromCharCode(...sample.subarray(0, 100)))?.[1] ?? 'utf-8';
}

function decode(bytes: Uint8Array, file: string, code: GloamErrorCode): string {
  const encoding = encodingOf(bytes);
  if (encoding === 'utf-32') throw fileError(code, file, 'The file is UTF-32, or not text. Save it as UTF-8.');
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const before =
      new TextDecoder(encoding.startsWith('utf') ? encoding : 'utf-8').decode(bytes).split('\ufffd', 1)[0] ?? '';
    const message = `The file is not valid ${encoding.toUpperCase()}: it is in another encoding, such as Windows-1252, or not text. Save it as UTF-8.`;
    throw fileError(code, file, message, placeFinder(before)(before.length));
  }
}

/** Whether text takes more than this many bytes as UTF-8. It counts in place: to encode would copy it all. */
export function exceeds(text: string, limitBytes: number): boolean {
  if (text.length * 3 <= limitBytes) return false;
  let bytes = text.length;
  for (let at = 0; at < text.length && bytes <= limitBytes; at++) {
    const unit = text.charCodeAt(at);
    // Each half of a surrogate pair is two of its four bytes.
    if (unit >= 0x80) bytes += unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 1 : 2;
  }
  return bytes > limitBytes;
}

/** The text of a file in UTF-8 or UTF-16, with no byte-order mark and `\n` for every line end. */
export function decodeText(data: FileData, file: string, code: GloamErrorCode, limitBytes: number): string {
  if (typeof data === 'string' ? exceeds(data, limitBytes) : data.byteLength > limitBytes)
    throw tooLarge(file, limitBytes);
  const text = typeof data === 'string' ? data : decode(bytesOf(data), file, code);
  if (text.includes('\0')) {
    const advice =
      typeof data === 'string' ? 'If it is UTF-16, pass its bytes instead of its text.' : 'It is damaged, or not text.';
    throw fileError(code, file, `The file holds a zero byte. ${advice}`);
  }
  return text.replace(/^\ufeff+/, '').replaceAll(/\r\n?/g, '\n');
}

function bytesOf(data: Uint8Array | ArrayBuffer): Uint8Array {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

/** Equal for two spellings of a name that differ only in letter case or Unicode form, such as full-width letters. */
export const foldName = (name: string): string => name.normalize('NFKC').toLowerCase();

/** The number that `text` spells in plain decimal notation, if it does. */
export function parseDecimal(text: string): number | undefined {
  const trimmed = text.trim().replace(/^\u2212/, '-');
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(trimmed) ? Number(trimmed) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

export function parseBoolean(text: string): boolean | undefined {
  const word = text.trim().toLowerCase();
  return word === 'true' ? true : word === 'false' ? false : undefined;
}

/** A sentence, with its leading space, for a number written with a comma. */
export function commaAdvice(text: string): string {
  if (text.length > 40 || !/^\s*[+-]?[\d.]*\d,[\d,.]*\d\s*$/.test(text)) return '';
  return ' A decimal comma and a thousands separator look alike: write decimals with a point, and no separator.';
}
