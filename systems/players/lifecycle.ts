import type { Simulation } from '../simulation.js';
import type { PlayerState } from './state.js';

export function removePlayer(sim: Simulation, player: PlayerState): void {
  sim.removeBody(player);
  sim.retract((event) => 'player' in event && event.player === player.id);
  sim.emit({ type: 'player.removed', player: player.id });
}
