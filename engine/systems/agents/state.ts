import type { ChartState } from '../../../core/charts/state.js';
import type { RandomState } from '../../../core/random.js';
import type { Vec3 } from '../../../core/vector.js';
import type { Blackboard } from '../../trees/blackboard.js';
import type { TreeMemory } from '../../trees/memory.js';
import type { Observer } from '../perception/index.js';
import type { Fight } from './combat/state.js';

/** What took a chart to its present state. Frozen, and shared by all to whom the same thing happened. */
export interface Cause {
  readonly from: string;
  /** An event's type, or `after searchMs` for a timer. */
  readonly event: string;
  /** The guard of the last transition taken. */
  readonly guard: string | null;
}

/** An animation that the game has been asked to play. */
export interface Cue {
  readonly token: number;
  readonly name: string;
  /** When it ends unless the game ends it first, or null if it lasts until halted. */
  readonly dueMs: number | null;
  readonly whenDue: 'success' | 'timeout';
  /** What `agent.finish` said. */
  answer: 'success' | 'failure' | null;
}

export interface Dulling {
  readonly sight: number;
  readonly hearing: number;
}

export interface Destination {
  readonly centre: Vec3;
  /** The agent walks about within this many metres of the centre. With 0 it stands there and looks round. */
  readonly radius: number;
  /** Of the way there. */
  readonly profile: string;
  /** To be crossed first, even if walking would be quicker. */
  readonly link: { readonly id: string; readonly entry: Vec3; readonly exit: Vec3 } | null;
  /** Tells one order from the next. */
  readonly orderedMs: number;
}

/** What an agent does in place of its routine. Replaced, never changed. */
export interface Detour {
  /** For whoever gave it. */
  readonly reason: string;
  /** With null it keeps to its routine. */
  readonly to: Destination | null;
  /** The share of each sense that it keeps meanwhile. */
  readonly dulled: Dulling | null;
}

/** Where an agent keeps the handle that the game was given. A save, being JSON, leaves it out. */
export const HANDLE = Symbol('handle');

export interface AgentState extends Observer {
  [HANDLE]?: object | undefined;
  radius: number;
  readonly kind: 'agent';
  health: number;
  maxHealth: number;
  /** The controller's innermost state, such as 'chasing', and the group that holds it, such as 'engaged'. */
  mode: string;
  group: string;
  /** The fear chart's innermost state. */
  fear: string;
  /** How many times sooner than usual it notices what it sees. A later system sets it, in a few fixed steps. */
  keenness?: number | undefined;
  /** The share of each sense that it keeps, as when asleep. A later system sets it. Replaced, never changed. */
  dulled?: Dulling | null;
  /** A later system gives it, with `setDetour`. */
  detour?: Detour;
  /** False until it is started, and once it is stopped or removed. */
  running: boolean;
  controllerChart: ChartState;
  fearChart: ChartState;
  modeCause: Cause | null;
  modeSinceMs: number;
  fearCause: Cause | null;
  fearSinceMs: number;

  blackboard: Blackboard;
  readonly memory: TreeMemory;
  /** What `agent.inject` put in slots. It outranks the variant's. */
  injected: Record<string, string> | null;
  variant: string | null;
  /** The game chose the variant. It holds until the playstyle changes. */
  pinned: boolean;
  /** The playstyle that it last followed. */
  playstyle: string | null;
  /** For a game's own tasks, seeded at the first draw. */
  random: RandomState | null;

  /** Its position and facing, as six numbers. Null until a host has said where it stands. */
  post: number[] | null;
  route: string | null;
  /** The index of the route's point that it is making for, or -1 for the nearest. */
  waypoint: number;
  /** 1 along the route, -1 back. */
  heading: number;
  profile: string;
  cues: readonly Cue[];
  /** From an attack's wind-up to the end of its recovery. */
  swinging: boolean;
  fight: Fight | null;
}
