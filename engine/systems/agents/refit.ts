// Fits running agents to content that has changed under them, by `setContent` or by loading an older save.
import { GloamError } from '../../../core/errors.js';
import { lookUp, suggestion } from '../../../core/names.js';
import { declarationOf, holds, isFading, type KeyType } from '../../trees/blackboard.js';
import { verifyTeams } from '../players/index.js';
import { compiledFor, compiledOf } from './content/compiled.js';
import type { Content } from './content/schema.js';
import { endCue } from './cues.js';
import { fixFadingKeys } from './fading.js';
import { isDown } from './lookup.js';
import type { CompiledArchetype } from './nodes/environment.js';
import type { Simulation } from './scope.js';
import { wake } from './sleep.js';
import { emptySlots, fillSlots, haltTree, slotFault } from './slots.js';
import type { AgentState } from './state.js';
import { applyVariant, mappedVariant, soundVariant } from './variants.js';

export function verifyAgents(sim: Simulation): void {
  const { state, content } = sim;
  verifyTeams(sim, state.agents);
  const orphan = state.agents.find(({ archetype }) => lookUp(content.archetypes, archetype) === undefined);
  if (orphan === undefined) return;
  const hint = suggestion(orphan.archetype, Object.keys(content.archetypes));
  throw new GloamError(
    'invalid-save',
    `The agent "${orphan.id}" has the archetype "${orphan.archetype}", which the content lacks.${hint}`,
  );
}

/** Only the old tree knows which of its keys are fading, and only it can halt its own tasks. */
export function leaveOldTrees(sim: Simulation, next: Content): void {
  for (const agent of [...sim.state.agents]) {
    fixFadingKeys(sim, agent);
    if (!compiledFor(sim, next, agent.archetype).tree.fits(agent.memory)) haltTree(sim, agent);
  }
}

function refitBlackboard(agent: AgentState, { tree, archetype }: CompiledArchetype): void {
  const { blackboard } = agent;
  const declared = Object.entries(tree.keys);
  const fits = (type: KeyType, value: unknown) => isFading(type, value) || holds(type, value);
  const kept = declared.filter(
    ([key, type]) => Object.hasOwn(blackboard, key) && fits(declarationOf(type).type, blackboard[key]),
  );
  if (kept.length === declared.length && Object.keys(blackboard).length === kept.length) return;
  agent.blackboard = tree.createBlackboard(archetype.blackboard);
  for (const [key] of kept) agent.blackboard[key] = blackboard[key];
}

function refit(sim: Simulation, agent: AgentState): void {
  const compiled = compiledOf(sim, agent);
  wake(agent);
  refitBlackboard(agent, compiled);
  agent.height = compiled.archetype.height;
  if (agent.radius !== compiled.archetype.radius) {
    agent.radius = compiled.archetype.radius;
    sim.space.setSolid(agent, !isDown(agent));
  }
  if (lookUp(compiled.archetype.movement, agent.profile) === undefined) agent.profile = 'walk';
  if (!compiled.tree.fits(agent.memory)) {
    haltTree(sim, agent);
    for (const { token } of agent.cues) endCue(sim, agent, token, 'cancelled');
    agent.swinging = false;
    if (agent.fight?.cover) agent.fight.cover.isSheltering = false;
    emptySlots(sim, agent);
  }
  const fault = agent.injected && slotFault(sim, compiledOf(sim, { ...agent, variant: null }), agent.injected);
  if (fault) {
    agent.injected = null;
    const message = `The trees injected into "${agent.id}" no longer fit, and were taken out: ${fault}`;
    sim.emit({ type: 'warning', source: `agents.${agent.id}`, message });
  }
  const isPinned = agent.pinned && agent.variant !== null && lookUp(sim.content.variants, agent.variant) !== undefined;
  const playstyle = agent.pinned ? null : agent.playstyle;
  const wanted = isPinned ? agent.variant : mappedVariant(sim, agent.archetype, playstyle);
  if (soundVariant(sim, agent.archetype, wanted) !== agent.variant) applyVariant(sim, agent, wanted);
  fillSlots(sim, agent);
}

const createFlag = () => ({ done: false });

/** Once for each content or load. Under unchanged content it changes nothing, so a save stays exact. */
export function refitAgents(sim: Simulation): void {
  const flag = sim.local(createFlag);
  if (flag.done) return;
  flag.done = true;
  for (const agent of [...sim.state.agents]) refit(sim, agent);
}
