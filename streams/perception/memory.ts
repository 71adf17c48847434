import type { Vec3 } from '../../core/vector.js';

export const AWARENESS_LEVELS = ['Unaware', 'Suspicious', 'Alerted', 'Aware'] as const;
export type AwarenessLevel = (typeof AWARENESS_LEVELS)[number];

export const FEAR_LEVELS = ['none', 'unease', 'dread', 'panic'] as const;
export type FearLevel = (typeof FEAR_LEVELS)[number];

/** The latest that one sense has told of one target. */
export interface Stimulus {
  /** 'sight', 'hearing', 'damage', 'team', 'evidence' or a game's own. */
  readonly sense: string;
  /** Whether it was there at the latest look. */
  detected: boolean;
  strength: number;
  /** Its age is counted from here. */
  sensedMs: number;
  /** When it is forgotten. */
  expiresMs: number;
  /** A memory's places are replaced, never changed, so that one object can serve as several. */
  location: Readonly<Vec3>;
  receiverLocation: Readonly<Vec3>;
  tags: readonly string[];
  /** How many allies have passed it on. 0 for what the agent sensed itself. */
  hops: number;
}

/** What an agent believes about one target. */
export interface Belief {
  /** Null for stimuli with no known source, such as a thrown bottle. */
  readonly target: string | null;
  /** From 0 to 1. */
  awareness: number;
  level: AwarenessLevel;
  /** From 0 to 2: awareness, and the strength of what is sensed now. */
  score: number;
  visible: boolean;
  /** The agent watched the target hide, or found it, so that hiding does not help. */
  exposed: boolean;
  /** When the reaction time ends. */
  reactMs: number;
  firstLocation: Readonly<Vec3>;
  lastKnownLocation: Readonly<Vec3>;
  stimuli: Stimulus[];
  /** Metres a second, as it was last seen. Null or absent for a target that was still. */
  velocity?: Readonly<Vec3> | null;
  /** When it left the cone of sight, while it is still being tracked. */
  trackedSinceMs?: number | null;
}

/** Something that a sense picks up. */
export interface Sensation {
  readonly sense: string;
  readonly source: string | null;
  /** From 0 to 1. */
  readonly strength: number;
  readonly location: Vec3;
  /** A lasting one counts for as long as it is observed, and a sudden one once. Only sight is lasting by default. */
  readonly lasting?: boolean;
  /** The source was found in its hiding place, so that hiding no longer helps it. */
  readonly exposes?: boolean;
  readonly tags?: readonly string[];
  readonly hops?: number;
  /** In place of the sense's own. */
  readonly maxAgeMs?: number;
}

/** How things stand with the best target, as the controller was last told. */
export type Contact = 'none' | 'suspected' | 'lost' | 'seen' | 'reached';

/** Owned by the caller, so that it is saved with the world. */
export interface PerceptionMemory {
  /** The time of the latest observation, or -1 while there is nothing to remember. */
  observedMs: number;
  /** What awareness and fear lose each second from then on. A change of tuning does not reach back before its first look. */
  awarenessDecay?: number;
  fearDecay?: number;
  /** The best target's belief comes first. */
  beliefs: readonly Belief[];
  switchedMs: number;
  contact: Contact;
  /** When the controller was last told of the target. */
  toldMs: number;
  /** From 0 to 1. */
  fear: number;
  fearLevel: FearLevel;
  /** Where the latest fright came from. */
  threat: Vec3 | null;
  /** Sudden sensations that wait for the agent's next turn. */
  inbox: Sensation[] | null;
  /** Until then, losing sight of the target does not count as losing it. */
  keepsContactMs?: number;
  /** A target that has been given up on. */
  disregarded?: { readonly target: string; readonly place: Vec3; readonly untilMs: number } | null;
}

export const NO_BELIEFS: readonly Belief[] = Object.freeze([]);

export function beliefIn({ beliefs }: PerceptionMemory, target: string | null): Belief | undefined {
  for (let i = 0; i < beliefs.length; i++) if (beliefs[i]?.target === target) return beliefs[i];
  return undefined;
}

export function stimulusOf({ stimuli }: Belief, sense: string): Stimulus | undefined {
  return stimuli.find((stimulus) => stimulus.sense === sense);
}

/** An empty memory for one observer. It is plain JSON: save it with the game. */
export function createPerceptionMemory(): PerceptionMemory {
  return {
    observedMs: -1,
    awarenessDecay: undefined,
    fearDecay: undefined,
    beliefs: NO_BELIEFS,
    switchedMs: 0,
    contact: 'none',
    toldMs: 0,
    fear: 0,
    fearLevel: 'none',
    threat: null,
    inbox: null,
  };
}

/** The edges that drive the controller and fear charts. */
export type PerceptionChartEvent =
  /** Something made the agent Suspicious or Alerted. */
  | { readonly type: 'target.suspected' }
  /** Aware of the target, which is in sight and out of reach. */
  | { readonly type: 'target.seen' }
  /** Aware of the target, which is in sight and in reach. */
  | { readonly type: 'target.reached' }
  /** Aware of a target that is not in sight: it got away, or struck from nowhere. */
  | { readonly type: 'target.lost' }
  /** A fresh sign of a suspected or lost target, at most once a second. */
  | { readonly type: 'target.renewed' }
  /** Unaware again. */
  | { readonly type: 'target.forgotten' }
  | { readonly type: 'fear.changed'; readonly level: FearLevel };

/** What `perceptionEvents` gives: the charts' edges, and finer ones for a game's own use. */
export type PerceptionEdge =
  | PerceptionChartEvent
  | { readonly type: 'sight.gained' | 'sight.lost'; readonly target: string }
  | {
      readonly type: 'awareness.changed';
      readonly target: string | null;
      readonly from: AwarenessLevel;
      readonly to: AwarenessLevel;
    }
  | { readonly type: 'best.changed'; readonly from: string | null; readonly to: string | null };

/** One agent's turn at sensing. */
export interface Observation {
  readonly nowMs: number;
  /** Passed on to every event, so that one pipeline can serve all agents. */
  readonly observer?: string;
  readonly position: Vec3;
  /** All that is sensed now. Without it no look was taken, and only `fright` counts. */
  readonly sensations?: readonly Sensation[];
  /** Targets that no longer exist. */
  readonly gone?: readonly string[];
  /** Fear to add at once, and each second since the last observation, before courage. */
  readonly fright?: number;
  readonly menace?: number;
  /** Where either comes from. */
  readonly threat?: Vec3;
}
