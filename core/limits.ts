const MB = 1024 * 1024;

/** Past these, input is refused quickly with `limit-exceeded`. */
export const LIMITS = {
  contentBytes: 16 * MB,
  contentDepth: 64,
  contentValues: 1_000_000,
  /** Not a refusal: checking stops after this many faults. */
  contentIssues: 1000,
  levelSideCells: 4096,
  levelBytes: 128 * MB,
  saveBytes: 512 * MB,
} as const;
