// Which parts of a state a save packs: in a crowd, the agents and Gloam's own slices. A small world's state is saved as it
// is, so that it can be read and edited, and a game's own slices always are.
import type { Job } from '../../../core/job.js';
import { cloneJson } from '../../../core/json.js';
import type { WorldState } from '../systems.js';
import type { Capture } from './capture.js';
import { isGameKey } from './game-data.js';
import { type Packed, unpack } from './packing.js';

const SMALLEST_CROWD = 32;

export interface PackedState {
  /** All that is not packed. */
  readonly state: WorldState;
  /** Each agent, and then a record of the slices. Null in a small world. */
  readonly packed: Packed | null;
}

/**
 * Captures what is to be packed, in two halves, and gives a copy of the rest. It throws, naming the place, if the state is
 * not plain JSON.
 */
export function* captureState(state: WorldState, capture: Capture): Job<WorldState> {
  const copyOf = (part: WorldState) => cloneJson({ state: part }, 'A world’s state').state;
  const { agents } = state;
  capture.clear();
  if (agents.length < SMALLEST_CROWD) return copyOf(state);
  const slicesOf = (ofGame: boolean) =>
    Object.fromEntries(Object.entries(state.slices).filter(([key]) => isGameKey(key) === ofGame));
  const rest = copyOf({ ...state, agents: [], slices: slicesOf(true) } as WorldState);
  try {
    const half = agents.length >> 1;
    for (const agent of agents.slice(0, half)) capture.add(agent);
    yield 0.5;
    for (const agent of agents.slice(half)) capture.add(agent);
    capture.add(slicesOf(false));
  } catch (error) {
    copyOf(state);
    throw error;
  }
  return rest;
}

/** Puts what was packed back in the state, and gives the state. */
export function unpackState({ state, packed }: PackedState): WorldState {
  if (packed === null) return state;
  const agents = unpack(packed);
  return Object.assign(state, { slices: { ...(agents.pop() as object), ...state.slices }, agents });
}
