// What each agent makes of what it has found. An agent that has nothing on its mind has no entry.

import type { Vec3 } from '../../../core/vector.js';
import { type AgentState, compiledOf } from '../agents/index.js';
import type { Simulation, Subsystem } from './scope.js';

/** A find that an agent has yet to deal with. */
export interface Errand {
  /** The piece's serial, id and kind. It may since have gone. */
  readonly piece: number;
  readonly id: string;
  readonly kind: string;
  /** Where the agent saw it, or was told that it lay. */
  readonly position: Vec3;
  readonly response: 'look' | 'search' | 'alarm' | 'tell';
  /** False if it was only told. */
  readonly isSeen: boolean;
  readonly sinceMs: number;
  /** When it gives up. */
  dueMs: number;
  /** When it was last roused for this. */
  rousedMs: number;
  /** Whether nothing more pressing has the agent's attention. */
  isReady: boolean;
  /** Whether a task has taken it up. A game's own tree may have none that does. */
  isTaken: boolean;
}

export interface Find {
  readonly evidence: string;
  readonly kind: string;
  readonly timeMs: number;
  /** Null for what it saw itself. */
  readonly toldBy: string | null;
}

/** Like noises of unknown cause that an agent has heard lately. */
export interface Distraction {
  /** The noises' tags, joined. */
  readonly sort: string;
  count: number;
  countedMs: number;
}

export interface Mind {
  readonly agent: string;
  /** From 0 to 1. */
  wariness: number;
  /** What last raised it, as in "it found a body". */
  cause?: string;
  floor?: number;
  /** The wariness that it acts on. An alert raises this only once it is over, so a first alert runs as tuned. */
  inEffect?: number;
  /** The weight of the small signs that have yet to add up to an alarm. */
  signs?: number | undefined;
  /** Awareness of evidence that is in view and not yet noticed. */
  glimpse?: number | undefined;
  errand?: Errand | undefined;
  /** The latest few, oldest first. */
  finds?: Find[];
  /** Whether the present search has had its extra time. */
  hasLingered?: true | undefined;
  /** When it last took notice of an ally. */
  allyMs?: number;
  distractions?: Distraction[] | undefined;
}

export const mindsSubsystem: Subsystem<Mind[]> = { key: 'wariness', phase: 'sync', init: () => [] };

export const mindsOf = (sim: Simulation): Mind[] => sim.slice(mindsSubsystem);

const createIndex = (sim: Simulation) => new Map(mindsOf(sim).map((mind) => [mind.agent, mind]));

export const findMind = (sim: Simulation, id: string): Mind | undefined => sim.local(createIndex).get(id);

/** The find that the agent has yet to deal with. */
export const errandOf = (sim: Simulation, id: string): Errand | undefined => findMind(sim, id)?.errand;

export function mindOf(sim: Simulation, { id }: AgentState): Mind {
  const known = findMind(sim, id);
  if (known !== undefined) return known;
  // Every field is given, so that all minds have one layout.
  const mind: Mind = {
    agent: id,
    wariness: 0,
    cause: undefined,
    floor: undefined,
    inEffect: undefined,
    signs: undefined,
    glimpse: undefined,
    errand: undefined,
    finds: undefined,
    hasLingered: undefined,
    allyMs: undefined,
    distractions: undefined,
  };
  mindsOf(sim).push(mind);
  sim.local(createIndex).set(id, mind);
  return mind;
}

export function removeMinds(sim: Simulation, isRemoved: (mind: Mind) => boolean): void {
  const minds = mindsOf(sim);
  const index = sim.local(createIndex);
  let kept = 0;
  for (const mind of minds) {
    if (isRemoved(mind)) index.delete(mind.agent);
    else minds[kept++] = mind;
  }
  minds.length = kept;
}

/** How an agent takes evidence, under the content as it is now. */
export const reactionOf = (sim: Simulation, agent: AgentState): 'examine' | 'flee' | 'ignore' =>
  sim.content.evidence.enabled ? compiledOf(sim, agent).archetype.evidence.reaction : 'ignore';
