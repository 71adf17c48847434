import { isSafe, type PlayerState, playerTraits } from '../players/index.js';
import type { PerceivableKind } from './kinds.js';
import { playerPower } from './presence.js';

/** Players, as things that can be sensed. */
export const perceivablePlayers: PerceivableKind<PlayerState> = {
  kind: 'player',
  find(sim, id) {
    const body = sim.find(id);
    return body?.kind === 'player' ? body : undefined;
  },
  teams: ({ state }) => state.players.map(({ team }) => team),
  few: ({ state }) => state.players,
  // There are too few for a search of the space to pay.
  near: ({ state }) => state.players,
  isGone: ({ isDead }) => isDead,
  isSafe,
  visibilityOf: (sim, player) => playerTraits(sim, player).visibility,
  powerOf: playerPower,
};
