import type { Body } from '../../hosts/space.js';

export interface PlayerState extends Body {
  readonly kind: 'player';
  readonly team: string;
  health: number;
  /** The visible state. */
  state: string;
  isDead: boolean;
}
