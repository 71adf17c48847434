// What a system is. Throughout, `Sim` is the system's own view of the simulation, from its `scope.ts`.
import type { Body } from '../space/space.js';
import type { ChartKind } from './charts.js';
import type { ContentSection } from './content.js';
import type { EventNamed, Stamped } from './events.js';
import type { Report } from './schema.js';
import type { EventOf, Simulation } from './simulation.js';

/** In order. The clock and its timers run before `sync`, and a built-in host moves bodies at the end of `act`. */
export const TICK_PHASES = ['sync', 'sense', 'react', 'direct', 'think', 'act', 'publish'] as const;
export type TickPhase = (typeof TICK_PHASES)[number];

/** A part of a system: one slice of the state, one step in the tick, and its reactions to events. */
export interface Subsystem<Sim = Simulation, Slice = unknown> {
  /** The slice's name in a save. */
  readonly key: string;
  /** For a game's own system, its name in messages, such as `systems.weather`. */
  readonly source?: string;
  readonly phase: TickPhase;
  /**
   * The slice, as plain JSON. It also runs when an older save lacks the slice, in a world that is under way. A key that
   * an older slice lacks gets the value that it has in a new world.
   */
  init(sim: Sim): Slice;
  /** Of the slice's layout: 1 by default. Raise it when an older slice needs more than new keys. */
  readonly version?: number;
  /** Turns the slice in a save of an earlier `version` into today's. */
  migrate?(old: unknown, fromVersion: number): Slice;
  step?(slice: Slice, sim: Sim): void;
  /** Reactions. They run once the step, timer or command that emitted the event has returned. */
  readonly on?: {
    readonly [Type in EventOf<Sim>['type']]?: Reaction<Stamped<EventNamed<EventOf<Sim>, Type>>, Slice, Sim>;
  };
}

// A method, whose parameters are compared loosely, so that subsystems with different slices fit in one list.
type Reaction<Event, Slice, Sim> = { react(event: Event, slice: Slice, sim: Sim): void }['react'];

/** The only way that a game changes a world, so that a journal can record it. It checks before it changes anything. */
export interface Command<Sim, Args, Result = void> {
  readonly name: string;
  /** `args` is plain JSON that the caller may go on changing: copy what is kept. */
  run(sim: Sim, args: Args): Result;
  /**
   * Its one call to a game's host comes before its first change, so a host that throws refuses it. Any other command
   * is seen through, and the host's failure is an `error` event.
   */
  readonly asksHostFirst?: boolean;
  /** What a journal keeps, where that is not `args` itself. */
  recorded?(args: Args): unknown;
}

/** A kind of body that a system brings into the world. */
export interface BodyKind<Sim = unknown> {
  readonly kind: Body['kind'];
  /** With its article, for messages. */
  readonly noun: string;
  /** The key in the state of the list that holds them, in order of serial. */
  readonly list: string;
  /** The fields that a new body has as `undefined`. JSON drops them, so a loaded body is given them again. */
  readonly unsetFields?: object;
  /** Does what `world.remove` means for one of them. */
  remove(sim: Sim, body: Body): void;
}

/** What a handle is given. It reads `sim`, and makes every change through `run`. */
export interface EnginePort<Sim> {
  readonly sim: Sim;
  /** Whether the caller is one of this world's listeners. */
  readonly delivering: boolean;
  /** Applies a command at once, and returns its result. */
  run<Args, Result>(command: Command<Sim, Args, Result>, args: Args): Result;
  /** From a listener: runs the command once every queued event has gone out. */
  defer<Args>(command: Command<Sim, Args, unknown>, args: Args): void;
  /** Returns a function that stops listening. `end` is called when the world is disposed of. */
  listen(type: EventOf<Sim>['type'], listener: () => void, end?: () => void): () => void;
}

/**
 * All that one system brings to a world. It may also have the keys of an earlier system's `…Contributions`, such as
 * tree nodes for the agents, which that system collects from `sim.systems`.
 */
export interface System<Sim extends Simulation = Simulation, Members extends object = object> {
  /** Within a phase they step in this order, after those of the earlier systems. So do their reactions. */
  readonly subsystems: readonly Subsystem<Sim>[];
  /** The type of every event that it adds, from `eventTypes`. */
  readonly events: readonly string[];
  readonly bodies?: BodyKind<Sim>;
  readonly charts?: readonly ChartKind<Sim>[];
  readonly commands?: readonly Command<Sim, never, unknown>[];
  /** The keys of a game's `extensions` that it reads. */
  readonly extensionKinds?: readonly string[];
  /** Its own code that an extension of the same name replaces, such as `tasks.patrol`. */
  replaceable?(systems: Simulation['systems']): readonly string[];
  content?(systems: Simulation['systems']): ContentSection<Sim['content']>;
  /** Its part of the world's handle. */
  worldMembers?(engine: EnginePort<Sim>): Members;

  /** Reports where content names code that neither Gloam nor the extensions have. */
  checkExtensions?(given: Pick<Sim, 'content' | 'extensions' | 'systems'>, report: Report): void;
  /** The fields that it has added to a kind of body since the first release. A body from an older save gets those that it lacks. */
  newFields?(body: Body, sim: Sim): object | undefined;
  /** Throws if the state needs something, such as an archetype, that `sim.content` lacks. It changes nothing. */
  verify?(sim: Sim): void;
  /** Runs in a new or loaded world, once this system and those before it have their slices. */
  start?(sim: Sim): void;
  /** Runs under the old content, once `next` has been accepted: the moment to halt what will not survive. */
  beforeContent?(sim: Sim, next: Sim['content']): void;
  /** Drops what belongs to the level that is ending. The later systems have done so already. */
  leaveLevel?(sim: Sim): void;
}
