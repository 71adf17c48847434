import { GloamError, type GloamErrorCode, issuesError, messageOf } from './errors.js';

/** Gives a file's bytes, or its text. Paths use `/`. */
export type ReadFile = (path: string) => Promise<FileData> | FileData;
export type FileData = Uint8Array | ArrayBuffer | string;

export interface Place {
  readonly line?: number;
  readonly column?: number;
}

const LONGEST_QUOTED = 80;

export const oneLine = (text: string): string => text.replaceAll(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');

/** A user's text, fit to stand in a one-line message. */
export function quote(text: string): string {
  return `"${oneLine(text.length > LONGEST_QUOTED ? `${text.slice(0, LONGEST_QUOTED)}…` : text)}"`;
}

/** A refusal of one line that names the file and the cause. */
export function fileError(code: GloamErrorCode, file: string, message: string, place: Place = {}): GloamError {
  return issuesError(code, [{ path: [], message: oneLine(message), file: oneLine(file), ...place }]);
}

export function tooLarge(file: string, limitBytes: number): GloamError {
  return fileError('limit-exceeded', file, `The file is larger than the limit of ${limitBytes / 1024 / 1024} MB.`);
}

/** `path` as written in the file `from`, relative to that file's folder. Either may use backslashes. */
export function resolvePath(from: string, path: string): string {
  const [base, target] = [from.replaceAll('\\', '/'), path.replaceAll('\\', '/')];
  const whole = /^(\/|[a-z][a-z\d+.-]*:)/i.test(target) ? target : base.slice(0, base.lastIndexOf('/') + 1) + target;
  const root = /^([a-z][a-z\d+.-]*:)?(\/\/[^/]*)?\/|^/i.exec(whole)?.[0] ?? '';
  const parts: string[] = [];
  for (const part of whole.slice(root.length).split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '' && !(part === '..' && root !== '')) parts.push(part);
  }
  return root + parts.join('/');
}

/** Whatever goes wrong in a caller's `read` becomes a `file-error`. */
export async function readWith(read: ReadFile, path: string): Promise<FileData> {
  let data: FileData | undefined;
  try {
    data = await read(path);
  } catch (error) {
    if (error instanceof GloamError) throw error;
    throw fileError('file-error', path, `The file cannot be read: ${messageOf(error).replace(/\.$/, '')}.`);
  }
  if (!isFileData(data)) throw fileError('file-error', path, 'The file cannot be read: `read` gave no bytes for it.');
  return data;
}

export function isFileData(data: unknown): data is FileData {
  // The tag also holds for a buffer from another realm, such as an iframe.
  return (
    typeof data === 'string' ||
    ArrayBuffer.isView(data) ||
    `${Object.prototype.toString.call(data)}` === '[object ArrayBuffer]'
  );
}

/** Finds the line and column of offsets in one text. */
export function placeFinder(text: string): (offset: number) => Required<Place> {
  let starts: number[] | undefined;
  return (offset) => {
    if (starts === undefined) {
      starts = [0];
      for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
    }
    let low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}
