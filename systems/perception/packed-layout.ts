// A packed memory is a block of numbers: a head, and then each belief followed by its stimuli. A place is three numbers.
// Users take these apart into constants of their own, since V8 compiles no imported value into its code.

/** In place of a block's offset. */
export const NOT_PACKED = -1;
/** In place of a belief's target, where that is null. */
export const NO_TARGET = -1;

export const HEAD = {
  BLOCK_LENGTH: 0,
  OBSERVED_MS: 1,
  /** An index into `CONTACTS`. */
  CONTACT: 2,
  TOLD_MS: 3,
  /** The rest, but for the last, is for `ShownBeliefs`. */
  SHOWING: 4,
  SHOWN_SCORE: 5,
  SHOWN_AWARENESS: 6,
  SHOWN_TARGET: 7,
  SHOWN_LAST: 10,
  LEASH: 13,
  SWITCHED_MS: 16,
  HEAD_LENGTH: 17,
} as const;

export const BELIEF = {
  /** With its stimuli. */
  WHOLE_LENGTH: 0,
  /** An index into `PackedMemories.targets`. */
  TARGET: 1,
  AWARENESS: 2,
  SCORE: 3,
  /** An index into `AWARENESS_LEVELS`. */
  LEVEL: 4,
  VISIBLE: 5,
  REACT_MS: 6,
  FIRST_LOCATION: 7,
  LAST_LOCATION: 10,
  BELIEF_LENGTH: 13,
} as const;

export const STIMULUS = {
  SENSE: 0,
  DETECTED: 1,
  EXPIRES_MS: 2,
  STRENGTH: 3,
  SENSED_MS: 4,
  LOCATION: 5,
  RECEIVER_LOCATION: 8,
  TAGS: 11,
  HOPS: 12,
  STIMULUS_LENGTH: 13,
} as const;

export const CONTACTS = ['none', 'suspected', 'lost', 'seen', 'reached'] as const;
/** What `SENSE` holds for sight, and `TAGS` for none. */
export const USUAL = 0;
