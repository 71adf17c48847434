import type { PlayerReport } from '../../streams/player-report.js';

export type PlayerWorldEvent =
  | { type: 'player.added'; player: string }
  | { type: 'player.removed'; player: string }
  | { type: 'player.stateChanged'; player: string; from: string; to: string }
  | { type: 'player.reported'; player: string; report: PlayerReport }
  /** Dead was forced, by any cause. */
  | { type: 'player.died'; player: string }
  | { type: 'player.respawned'; player: string };
