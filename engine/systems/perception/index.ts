// What observers see, hear and feel, turned by one stream into beliefs and fear. Later systems bring the observers.

import type { System } from '../../kernel/system.js';
import type { PlayerContributions } from '../players/index.js';
import { frightenCommand, noiseCommand, setPowerCommand } from './commands.js';
import { perceptionContent } from './content.js';
import { SENSE_EVENTS } from './events.js';
import { createPlayerPresence, createStimuli, type PlayerPresence, type Stimuli } from './handle.js';
import { frightsSubsystem } from './inlets/frights.js';
import { noiseSubsystem } from './inlets/noise.js';
import { actionNoiseSubsystem, stridesSubsystem } from './inlets/player-noise.js';
import type { PerceptionContributions } from './kinds.js';
import { verifyMemories } from './memory.js';
import { perceivablePlayers } from './players.js';
import { presenceSubsystem } from './presence.js';
import type { Simulation } from './scope.js';
import { sensingSubsystem } from './turn.js';

export { disregard, isDisregarded, keepContact } from './attention.js';
export { sensesShape } from './content.js';
export type { SenseContext, SenseDefinition } from './extensions.js';
export { currentMemory } from './fading.js';
export { alertTeam } from './inlets/alarms.js';
export { type Fright, frightAt, frighten, scare } from './inlets/frights.js';
export { HIDING_SPOT_RADIUS, searchHidingSpot } from './inlets/hiding-spots.js';
export { post } from './inlets/inbox.js';
export { makeNoise, type Noise, ROUTINE_NOISE, silence } from './inlets/noise.js';
export { feelWound, forgetAll, witnessDeath, witnessWound } from './inlets/violence.js';
export {
  findPerceivable,
  type Observer,
  type ObserverKind,
  type PerceivableKind,
  type PerceptionContributions,
} from './kinds.js';
export { beliefAbout, bestBelief, targetOf } from './memory.js';
export { creditDamage, frightenPlayer, playerFear, threaten } from './presence.js';
export type { Simulation } from './scope.js';
export { exposureTo, type Figure } from './senses/cover.js';
export { explainSight, type SightExplanation } from './senses/explain-sight.js';
export { Exposures } from './senses/exposure.js';
export { STOCK_SENSES } from './senses/list.js';
export { type Appearance, look } from './senses/sight.js';

export const perception: System<Simulation, Stimuli> &
  PlayerContributions<Simulation, PlayerPresence> &
  PerceptionContributions = {
  subsystems: [
    presenceSubsystem,
    actionNoiseSubsystem,
    stridesSubsystem,
    frightsSubsystem,
    sensingSubsystem,
    noiseSubsystem,
  ],
  events: SENSE_EVENTS,
  commands: [noiseCommand, frightenCommand, setPowerCommand],
  extensionKinds: ['senses'],
  content: () => perceptionContent,
  worldMembers: createStimuli,
  playerMembers: createPlayerPresence,
  perceivables: perceivablePlayers,
  verify: verifyMemories,
};
