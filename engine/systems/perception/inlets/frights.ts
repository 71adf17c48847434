import { copy, distance, type Vec3 } from '../../../../core/vector.js';
import { storeyDistance } from '../../../space/distances.js';
import type { Body } from '../../../space/space.js';
import { catchUp } from '../fading.js';
import { type Observer, observersAmong } from '../kinds.js';
import { observe } from '../pipeline.js';
import { frightenPlayer } from '../presence.js';
import type { Simulation, Subsystem } from '../scope.js';

export interface Fright {
  readonly position: Vec3;
  readonly range: number;
  /** From 0 to 1. */
  readonly strength: number;
}

/** At the edge of its range, a fright has fallen by this share. */
const FALL_OFF = 0.3;

/** What is left of a fright this many metres from its source. */
export const frightAt = (strength: number, metres: number, range: number): number =>
  strength * (1 - (FALL_OFF * metres) / (range || 1));

/** Frightens one observer at once, without waiting for its turn. */
export function scare(sim: Simulation, observer: Observer, fright: number, threat: Vec3): void {
  catchUp(sim, observer);
  observe(sim, observer, { fright, threat });
}

/** A supernatural event. Walls do not stop it, but floors do. */
export function frighten(sim: Simulation, { position, range, strength }: Fright): void {
  sim.emit({ type: 'world.frightened', position: copy(position), range, strength });
}

export const frightsSubsystem: Subsystem = {
  key: 'frights',
  phase: 'react',
  init: () => null,
  on: {
    'world.frightened'({ position, range, strength }, _, sim) {
      function feltBy({ position: feet }: Body): number | undefined {
        const metres = distance(feet, position) <= range ? storeyDistance(sim.space, feet, position) : Infinity;
        return metres <= range ? frightAt(strength, metres, range) : undefined;
      }
      for (const observer of observersAmong(sim, sim.space.nearby(position, range))) {
        const fright = feltBy(observer);
        if (fright !== undefined) scare(sim, observer, fright, position);
      }
      for (const player of sim.state.players) {
        const fright = feltBy(player);
        if (fright !== undefined) frightenPlayer(sim, player, fright);
      }
    },
  },
};
