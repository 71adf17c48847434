// Allies as signs: one who is seen hurt, and one who is seen running to an alarm.

import { add, scale } from '../../../core/vector.js';
import { isDueEvery } from '../../kernel/simulation.js';
import { type AgentState, agentOf, isDown, livingAgentsNear, sensesOf } from '../agents/index.js';
import { Exposures, look, targetOf } from '../perception/index.js';
import { attitudeOf } from '../players/index.js';
import { rouse } from './finds.js';
import { findMind, mindOf, reactionOf } from './minds.js';
import type { Simulation, Subsystem } from './scope.js';
import { addWariness } from './wariness.js';

const SWEEP_MS = 300;
/** In a great alarm the runners take turns at being noticed, so that its cost is bounded. */
const RUNNERS_PER_SWEEP = 8;
/** After one such sign, an agent takes no other for this long, so that two guards cannot keep each other running. */
const REST_MS = 20_000;
/** Metres ahead of a runner at which an onlooker takes the trouble to be. */
const AHEAD = 5;
/** Onlookers are sought within this many times the ally's own sight range. */
const ONLOOKER_REACH = 2;

const CAUSES = { hurt: 'hurt', running: 'running to an alarm' } as const;

/** One who has just left an alert knows why an ally who is still in it runs. */
const hasLeftAlertOf = (agent: AgentState, ally: AgentState): boolean =>
  agent.mode === 'returning' && ally.modeSinceMs < agent.modeSinceMs;

/** Makes the calm allies who see the sign warier, and returns them. */
function showToAllies(sim: Simulation, ally: AgentState, sign: keyof typeof CAUSES): AgentState[] {
  const weight = sim.content.evidence.allies[sign];
  if (!sim.content.evidence.enabled || weight === 0) return [];
  const onlookers: AgentState[] = [];
  const { timeMs } = sim.state;
  const exposures = new Exposures(sim);
  for (const agent of livingAgentsNear(sim, ally.position, ONLOOKER_REACH * sensesOf(sim, ally).sight.range)) {
    if (agent === ally || agent.group !== 'calm' || !agent.running || targetOf(agent) !== undefined) continue;
    if (reactionOf(sim, agent) !== 'examine' || attitudeOf(sim, agent.team, ally.team) !== 'friendly') continue;
    if (sign === 'running' && hasLeftAlertOf(agent, ally)) continue;
    if (timeMs < (findMind(sim, agent.id)?.allyMs ?? -Infinity) + REST_MS) continue;
    if (typeof look(sim, agent, sensesOf(sim, agent).sight, ally, undefined, exposures) !== 'number') continue;
    mindOf(sim, agent).allyMs = timeMs;
    addWariness(sim, agent, weight, `it saw ${ally.id} ${CAUSES[sign]}`);
    onlookers.push(agent);
    sim.emit({ type: 'agent.allyNoticed', agent: agent.id, ally: ally.id, sign });
  }
  return onlookers;
}

/** Going to look into a noise is no alarm, however briskly. */
function isRunningToAlarm(agent: AgentState): boolean {
  if (agent.group === 'calm' || agent.moveStatus !== 'moving' || agent.profile === 'walk') return false;
  if (agent.group === 'engaged') return true;
  return agent.group === 'alert' && targetOf(agent)?.stimuli.some(({ sense }) => sense === 'team') === true;
}

export const alliesSubsystem: Subsystem = {
  key: 'allySigns',
  phase: 'react',
  init: () => null,
  step(_, sim) {
    if (!sim.content.evidence.enabled || !isDueEvery(sim, SWEEP_MS)) return;
    const runners = sim.state.agents.filter(isRunningToAlarm);
    const first = Math.floor(sim.state.timeMs / SWEEP_MS) * RUNNERS_PER_SWEEP;
    for (let turn = 0; turn < Math.min(runners.length, RUNNERS_PER_SWEEP); turn++) {
      const runner = runners[(first + turn) % runners.length] as AgentState;
      const ahead = add(runner.position, scale(runner.facing, AHEAD));
      for (const onlooker of showToAllies(sim, runner, 'running')) rouse(sim, onlooker, ahead);
    }
  },
  on: {
    // Perception already sends those who witness a wound to look.
    'agent.damaged'({ agent: id, amount }, _, sim) {
      const ally = agentOf(sim, id);
      if (ally !== undefined && amount > 0 && !isDown(ally)) showToAllies(sim, ally, 'hurt');
    },
  },
};
