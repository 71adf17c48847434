// What the director decides that other modules act on. Each has a neutral answer while its system is off.
import type { Light } from '../../core/places.js';
import type { PlayerState } from '../players/state.js';
import type { Simulation } from '../simulation.js';

/** Factors on an archetype's own numbers: 1 changes nothing. The same object comes back until one of them changes. */
export interface EnemyScale {
  readonly health: number;
  readonly damage: number;
  readonly skill: number;
}

const NEUTRAL: EnemyScale = { health: 1, damage: 1, skill: 1 };

export function enemyScale(_sim: Simulation): EnemyScale {
  return NEUTRAL;
}

/** Undefined while the classifier is off. */
export function playstyleOf(_sim: Simulation, _player: PlayerState): string | undefined {
  return undefined;
}

/** A light's intensity now, with its effects. */
export function lightOutput(_sim: Simulation, light: Light): number {
  return light.intensity;
}

/** A factor on ambient light, which a blackout takes away too. */
export function ambientOutput(_sim: Simulation): number {
  return 1;
}
