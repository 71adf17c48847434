/** Stable: programs may branch on these. */
export type GloamErrorCode =
  | 'invalid-argument'
  | 'unknown-name'
  | 'duplicate-id'
  | 'removed'
  | 'invalid-content'
  | 'invalid-tree'
  | 'invalid-chart'
  | 'invalid-level'
  | 'invalid-save'
  | 'invalid-recording'
  | 'newer-format'
  | 'missing-extension'
  | 'extension-failed'
  | 'host-failed'
  | 'listener-failed'
  | 'listener-loop'
  | 'reentrant-call'
  | 'limit-exceeded'
  | 'file-error'
  | 'check-failed'
  | 'unsupported'
  | 'disposed'
  | 'internal';

/** One fault in a user's data. */
export interface Issue {
  /** Keys and indexes from the root of the data to the fault. */
  readonly path: readonly (string | number)[];
  readonly message: string;
  readonly file?: string;
  /** Counted from 1. */
  readonly line?: number;
  readonly column?: number;
}

export class GloamError extends Error {
  override readonly name = 'GloamError';
  readonly code: GloamErrorCode;
  /** Every fault found, where the input was checked whole. */
  readonly issues: readonly Issue[];

  constructor(code: GloamErrorCode, message: string, options: { cause?: unknown; issues?: readonly Issue[] } = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.issues = options.issues ?? [];
  }
}

/** `String` for whatever a game may pass or throw: it fails on an object with no prototype. */
export function textOf(value: unknown): string {
  try {
    return String(value);
  } catch {
    return '[object Object]';
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : textOf(error);
}

/** A path as an author would write it: `trees.guard.children[2]`. */
export function formatPath(path: Issue['path']): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`)).join('');
}

/** `guards.yaml:14:7  archetypes.guard.sight has no key "rnage".` A message continues the sentence that its path starts. */
export function formatIssue({ path, message, file, line, column }: Issue): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  return `${place && `${place}  `}${path.length > 0 ? `${formatPath(path)} ` : ''}${message}`;
}

export function issuesError(code: GloamErrorCode, issues: readonly Issue[]): GloamError {
  return new GloamError(code, issues.map(formatIssue).join('\n'), { issues });
}
