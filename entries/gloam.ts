export type { ChartTimer } from '../core/chart-state.js';
export type { GamePhase } from '../core/clock.js';
export { GloamError, type GloamErrorCode, type Issue } from '../core/errors.js';
export type { FileData, ReadFile } from '../core/files.js';
export type { BodyInfo, Host, MoveOrder, MoveStatus, Pose } from '../core/host.js';
export type { Json } from '../core/json.js';
export type { AtmosphereName, AudioZone, Door, HidingSpot, Light, Room, RoomMutation, Route } from '../core/places.js';
export type { Random } from '../core/random.js';
export type { Box, Vec3 } from '../core/vector.js';
export type { BuiltInHost } from '../hosts/create-space.js';
export type { Band, StressTier } from '../machines/pacing-config.js';
export type { CameraHint, RuleDefinition, SignalDefinition, StateDefinition } from '../machines/player/config.js';
export type { RequestOptions } from '../machines/player/events.js';
export type {
  ActionTag,
  FlagTag,
  OverlayName,
  PlayerNames,
  PlayerStateName,
  SignalName,
  StateGroup,
} from '../machines/player/names.js';
export type { RequestResult, Verdict } from '../machines/player/verdict.js';
export type { ScarePhase } from '../machines/scare-config.js';
export type { PlayerReport } from '../streams/player-report.js';
export type { TelemetryTotals } from '../streams/telemetry-memory.js';
export type { Archetype, MovementProfile, Variant } from '../systems/agents/archetype.js';
export type { AgentForceOptions } from '../systems/agents/commands.js';
export type { CueResult } from '../systems/agents/events.js';
export type { AgentExplanation, BeliefView, StateExplanation } from '../systems/agents/explain.js';
export type {
  AgentCondition,
  AgentContext,
  AgentMovement,
  AgentService,
  AgentTask,
  MoveOptions,
} from '../systems/agents/extensions.js';
export type { AgentReport } from '../systems/agents/health.js';
export type { SpawnOptions } from '../systems/agents/lifecycle.js';
export type { AgentView } from '../systems/agents/view.js';
export type { Mix } from '../systems/audio/mix.js';
export type { Content } from '../systems/content.js';
export type { AtmospherePinOptions } from '../systems/director/atmosphere/queries.js';
export type { AtmosphereProfile } from '../systems/director/atmosphere/schema.js';
export type { Cue } from '../systems/director/cues/cues.js';
export type { DifficultyFactors } from '../systems/director/difficulty/schema.js';
export type { DirectorExplanation } from '../systems/director/explain.js';
export type { LightEffectRequest } from '../systems/director/lights/commands.js';
export type { Quality } from '../systems/director/performance/quality.js';
export type { PinOptions } from '../systems/director/pins.js';
export type { Decision, Why } from '../systems/director/reasons.js';
export type { ScareRequest } from '../systems/director/scares/scares.js';
export type { Playstyle } from '../systems/director/schema-parts.js';
export type { GameEvent, WorldEvent, WorldEventOf } from '../systems/events.js';
export type { SightExplanation } from '../systems/perception/explain-sight.js';
export type { SenseContext, SenseDefinition } from '../systems/perception/extensions.js';
export type { Noise } from '../systems/perception/noise.js';
export type { Fright } from '../systems/perception/stimuli.js';
export type { PlayerOptions } from '../systems/players/lifecycle.js';
export type { TickPhase } from '../systems/simulation.js';
export type { Agent, SightCone } from '../world/agent-handle-types.js';
export type { WorldAudio } from '../world/audio-handle.js';
export type { ChartHandle } from '../world/chart-handle.js';
export type { ChartStepEvent } from '../world/chart-host.js';
export { type ContentInput, defineContent } from '../world/content.js';
export {
  type ParseContentOptions,
  parseContent,
  type ReadContentOptions,
  readContent,
} from '../world/content-files/read-content.js';
export { createWorld, type LoadOptions, loadWorld, type WorldOptions } from '../world/create-world.js';
export type { Director, LightOutput } from '../world/director-handle-types.js';
export type { Extensions } from '../world/extensions.js';
export { defineSystem, type GameSystem, type SystemContext } from '../world/game-systems.js';
export type { Journal, JournalOptions } from '../world/journal/journal.js';
export type { Divergence } from '../world/journal/playback.js';
export { type ReplayOptions, type ReplayResult, replay } from '../world/journal/replay.js';
export type { Recording } from '../world/journal/tape.js';
export type { PlaceList } from '../world/place-handles.js';
export type {
  AnimationOutput,
  ForceOptions,
  HeldOverride,
  Player,
  PlayerSignal,
} from '../world/player-handle-types.js';
export type { Save } from '../world/save.js';
export type { World } from '../world/world.js';
