import type { Simulation } from '../simulation.js';
import type { PlayerState } from './state.js';

/** What the player's present state means to the other systems. */
export interface PlayerTraits {
  /** The group of the visible state. */
  readonly group: string;
  /** From 0, silent, to 1. Crouching while reloading counts both. */
  readonly loudness: number;
  /** 1 is plainly visible, and 0 is hidden. */
  readonly visibility: number;
  /** Metres a second on a built-in host: 0 while movement is blocked. */
  readonly speed: number;
}

export function playerTraits(_sim: Simulation, _player: PlayerState): PlayerTraits {
  return { group: 'stance', loudness: 0, visibility: 1, speed: 0 };
}
