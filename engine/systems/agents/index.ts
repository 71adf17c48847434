// The agents: each has a controller chart and a fear chart that perception feeds, and a tree that gives its orders.

import type { System } from '../../kernel/system.js';
import type { PerceptionContributions } from '../perception/index.js';
import type { QueryContributions } from '../queries/index.js';
import { controllerKind, fearKind } from './charts.js';
import { fightsSubsystem } from './combat/nodes.js';
import { tokensSubsystem } from './combat/tokens.js';
import { agentCommands } from './commands.js';
import { checkAgentExtensions } from './content/compile.js';
import { agentContent } from './content/section.js';
import { type AgentContributions, stockNodeNames } from './contributions.js';
import { linkCuesSubsystem } from './crossings.js';
import { AGENT_EVENTS } from './events.js';
import { type Agents, createAgents } from './handle/world-members.js';
import { removeAgent, UNSET_FIELDS } from './lifecycle.js';
import { gameNodes } from './nodes/game-nodes.js';
import { agentNodes } from './nodes/list.js';
import { agentQueryContext } from './queries.js';
import { leaveOldTrees, verifyAgents } from './refit.js';
import type { Simulation } from './scope.js';
import { agentObservers, noticingSubsystem, perceivableAgents } from './senses.js';
import { adaptationSubsystem, agentsSubsystem } from './slice.js';
import { thinkSubsystem } from './think.js';

export { CALL_STRENGTH, callAllies, callRangeOf } from './calls.js';
export { controllerKind, overridesOf, sendToCharts } from './charts.js';
export type { FightExplanation } from './combat/explain.js';
export { cannotReachTarget } from './combat/state.js';
export { holdsToken, tokenCount, tokenQueue, waitsForToken } from './combat/tokens.js';
export { type AgentForceOptions, checkDoorKeys } from './commands.js';
export { type MovementProfile, PLAYSTYLES, type Variant } from './content/archetype.js';
export { compiledOf } from './content/compiled.js';
export type { AgentContributions } from './contributions.js';
export { endCue, pollCue, startCue } from './cues.js';
export type { CueResult } from './events.js';
export type {
  AgentCondition,
  AgentContext,
  AgentMovement,
  AgentService,
  AgentSurroundings,
  AgentTask,
  MoveOptions,
} from './extensions.js';
export type { AgentHandleContributions } from './handle/contributions.js';
export type { AgentExplanation, BeliefView, StateExplanation } from './handle/explain.js';
export type { Agent, SightCone } from './handle/types.js';
export type { AgentView, LinkCrossing } from './handle/view.js';
export type { Agents } from './handle/world-members.js';
export type { AgentReport } from './health.js';
export { removeAgent, type SpawnOptions, spawnAgent } from './lifecycle.js';
export { agentOf, findAgent, isDown, livingAgentsNear } from './lookup.js';
export { ACCEPT_RADIUS, face, moveTo, postOf, resumeMove, stopMoving, turn } from './movement.js';
export { setDetour, standDown } from './nodes/detour.js';
export {
  type AgentEnvironment,
  FOLLOW_SLACK,
  LEAD_KEY,
  type NodePack,
  nodeDefiners,
  PROFILE,
  VECTOR_KEY,
  vectorAt,
} from './nodes/environment.js';
export { APPROACH_RADIUS, approach, standingPlace } from './nodes/hunt.js';
export { drawPlace, haltMove, type Looking, lookAround, moveResult } from './nodes/move.js';
export { cancelCue, cueStatus } from './nodes/perform.js';
export type { Simulation } from './scope.js';
export { sensesOf } from './senses.js';
export { attendTo, type Sleep, wake, wakeAt } from './sleep.js';
export { adaptAgents, enemyScale } from './slice.js';
export type { AgentState, Destination, Detour, Dulling } from './state.js';
export { isTurnIn } from './update-groups.js';

export const agents: System<Simulation, Agents> &
  PerceptionContributions<Simulation> &
  QueryContributions<Simulation> &
  AgentContributions = {
  subsystems: [
    agentsSubsystem,
    adaptationSubsystem,
    noticingSubsystem,
    linkCuesSubsystem,
    tokensSubsystem,
    fightsSubsystem,
    thinkSubsystem,
  ],
  events: AGENT_EVENTS,
  bodies: { kind: 'agent', noun: 'an agent', list: 'agents', unsetFields: UNSET_FIELDS, remove: removeAgent },
  charts: [controllerKind, fearKind],
  commands: Object.values(agentCommands),
  extensionKinds: ['tasks', 'conditions', 'services', 'agentCharts'],
  replaceable: stockNodeNames,
  content: agentContent,
  worldMembers: createAgents,
  observers: agentObservers,
  perceivables: perceivableAgents,
  queryContext: agentQueryContext,
  nodes: agentNodes,
  gameNodes,
  checkExtensions: checkAgentExtensions,
  newFields: ({ kind }) => (kind === 'agent' ? { fight: null } : undefined),
  verify: verifyAgents,
  beforeContent: leaveOldTrees,
  leaveLevel(sim) {
    for (const agent of sim.state.agents.toReversed()) removeAgent(sim, agent);
  },
};
