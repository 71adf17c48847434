import type { PlayerReport } from '../../streams/player-report.js';
import type { Simulation } from '../simulation.js';
import type { PlayerState } from './state.js';

/** Applies a report to the player's health, and passes it on as telemetry. */
export function reportToPlayer(sim: Simulation, player: PlayerState, report: PlayerReport): void {
  sim.emit({ type: 'player.reported', player: player.id, report });
}
