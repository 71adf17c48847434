import type { Pose } from '../../core/host.js';
import { copy } from '../../core/vector.js';
import { playerFear } from '../perception/presence.js';
import type { PlayerState } from '../players/state.js';
import type { Simulation } from '../simulation.js';
import { type Voicing, voicingOf } from './curves.js';
import { type Acoustics, type AudioParameters, RESTING } from './settings.js';
import { acousticsFor, presetFor } from './zones.js';

/** All that an audio engine needs, as of now, for one listener. */
export interface Mix {
  readonly listener: (Pose & { readonly id: string }) | null;
  readonly room: string;
  /** Part of the way from the last room's while a change blends. */
  readonly acoustics: Acoustics;
  readonly parameters: AudioParameters;
  /** The sounds that play all the time, after their curves. */
  readonly layers: Readonly<Record<string, Voicing>>;
}

function parametersFor(sim: Simulation, player: PlayerState): AudioParameters {
  return { ...RESTING, fear: playerFear(sim, player) };
}

export function mixFor(sim: Simulation, player: PlayerState | undefined): Mix {
  const { enabled, sounds } = sim.content.audio;
  const parameters = player === undefined ? RESTING : parametersFor(sim, player);
  const layers = Object.entries(sounds).filter(([, sound]) => enabled && sound.enabled && sound.layer);
  return {
    listener:
      player === undefined ? null : { id: player.id, position: copy(player.position), facing: copy(player.facing) },
    room: presetFor(sim, player),
    acoustics: acousticsFor(sim, player),
    parameters,
    layers: Object.fromEntries(layers.map(([name, sound]) => [name, voicingOf(sound, parameters)])),
  };
}
