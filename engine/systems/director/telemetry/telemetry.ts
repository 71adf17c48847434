import { Inlet } from '../../../../streams/inlet.js';
import {
  createTelemetryMemory,
  type TelemetryEdge,
  type TelemetryFact,
  type TelemetryInput,
  type TelemetryMemory,
} from '../../../../streams/telemetry/memory.js';
import { telemetryEvents } from '../../../../streams/telemetry/pipeline.js';
import { frightenPlayer } from '../../perception/index.js';
import type { PlayerState } from '../../players/index.js';
import { isBeat, isOn } from '../beat.js';
import { sendToPacing } from '../pacing/pacing.js';
import { sendToScare } from '../scares/scare-chart.js';
import type { Simulation, Subsystem } from '../scope.js';
import { sampleOf, statusOf } from './sample.js';
import { telemetryOf, telemetrySlice } from './state.js';

const READERS = ['telemetry', 'stress', 'pacing', 'scares', 'playstyle'] as const;
const isNeeded = (sim: Simulation): boolean => READERS.some((system) => isOn(sim, system));

function pass(sim: Simulation, edge: TelemetryEdge): void {
  switch (edge.type) {
    case 'tier.changed':
      sim.emit({ type: 'stress.tierChanged', player: edge.player, from: edge.from, to: edge.tier });
      break;
    case 'lull.noticed':
      sim.emit({ type: 'pacing.lull', player: edge.player });
      break;
    case 'audience.changed':
      sendToScare(sim, edge);
      break;
    case 'stress.changed':
    case 'hunt.changed':
    case 'activity.changed':
    case 'fight.started':
    case 'fight.ended':
    case 'party.fell':
      sendToPacing(sim, edge);
  }
}

/** The one telemetry stream of a world. Its events are passed on outside it, so that a throw cannot end it. */
function createPipeline(sim: Simulation): (input: TelemetryInput) => void {
  const { telemetry, stress } = sim.content.director;
  const inputs = new Inlet<TelemetryInput>();
  const edges: TelemetryEdge[] = [];
  inputs.values$
    .pipe(telemetryEvents(sim.slice(telemetrySubsystem), { ...telemetry, stress }))
    .subscribe({ next: (edge) => edges.push(edge), error: inputs.fail });
  return (input) => {
    inputs.next(input);
    for (const edge of edges.splice(0)) sim.causes.trace('telemetry', input.player, edge, () => pass(sim, edge));
  };
}

export function tell(sim: Simulation, player: string, fact: TelemetryFact): void {
  if (!isNeeded(sim) || (fact.type !== 'left' && sim.find(player)?.kind !== 'player')) return;
  sim.local(createPipeline)({ player, nowMs: sim.state.timeMs, ...fact });
}

export function startle(sim: Simulation, player: PlayerState, amount: number): void {
  tell(sim, player.id, { type: 'scared', amount });
  frightenPlayer(sim, player, amount);
}

function tellStatus({ player }: { player: string }, _: TelemetryMemory, sim: Simulation): void {
  const body = sim.find(player);
  if (body?.kind !== 'player' || !isNeeded(sim)) return;
  const status = statusOf(sim, body);
  const known = telemetryOf(sim, player);
  if (known?.alive !== status.alive || known.available !== status.available) tell(sim, player, status);
}

function keepIfNeeded(memory: TelemetryMemory, sim: Simulation): boolean {
  if (!isNeeded(sim)) Object.assign(memory, createTelemetryMemory());
  return isNeeded(sim);
}

export const telemetrySubsystem: Subsystem<TelemetryMemory> = {
  ...telemetrySlice,
  phase: 'direct',
  step(memory, sim) {
    if (!isBeat(sim) || !keepIfNeeded(memory, sim)) return;
    for (const player of sim.state.players) {
      tellStatus({ player: player.id }, memory, sim);
      tell(sim, player.id, sampleOf(sim, player));
    }
  },
  on: {
    'player.added': tellStatus,
    'player.stateChanged': tellStatus,
    'player.died': tellStatus,
    'player.respawned': tellStatus,
    'player.removed': ({ player }, _, sim) => tell(sim, player, { type: 'left' }),
    'player.reported'({ player, report }, _, sim) {
      // The player's own state is the truth about life and health.
      if (report.type !== 'death' && report.type !== 'health') tell(sim, player, report);
    },
    'attack.started': ({ target }, _, sim) => tell(sim, target, { type: 'attacked' }),
    'phase.changed'(_, memory, sim) {
      for (const { id } of sim.state.players) tellStatus({ player: id }, memory, sim);
    },
    'level.changed'(_, memory) {
      for (const player of memory.players) Object.assign(player, { ground: [], position: null });
    },
    'content.changed'(_, memory, sim) {
      if (keepIfNeeded(memory, sim)) for (const { id } of sim.state.players) tellStatus({ player: id }, memory, sim);
    },
  },
};
