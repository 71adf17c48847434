// What an agent does about a find, once it is there.

import { isNear } from '../../space/distances.js';
import {
  type AgentState,
  agentOf,
  CALL_STRENGTH,
  callAllies,
  callRangeOf,
  livingAgentsNear,
  overridesOf,
  sendToCharts,
} from '../agents/index.js';
import { changePlace, workDoor } from '../places/index.js';
import { attitudeOf } from '../players/index.js';
import { wouldStrandAlly } from '../stations/index.js';
import type { EvidenceAction } from './events.js';
import { isClaimed, learn, markKnown, startErrand, suspect } from './finds.js';
import { type Errand, findMind, reactionOf } from './minds.js';
import { type Piece, pieceWith } from './pieces.js';
import type { Simulation } from './scope.js';

/** Metres within which it can shut a door, light a lamp or shake an ally awake. */
const REACH = 2.5;

function announce(sim: Simulation, { id: agent }: AgentState, { id, kind }: Errand, action: EvidenceAction): void {
  sim.emit({ type: 'agent.evidenceHandled', agent, evidence: id, kind, action });
}

/** The errand's piece, if it is still there and the agent can lay hands on it. */
function inReach(sim: Simulation, agent: AgentState, errand: Errand): Piece | undefined {
  const piece = pieceWith(sim, errand.piece);
  return piece && !piece.carrier && isNear(sim.space, agent.position, piece.position, REACH) ? piece : undefined;
}

/** Shuts the door, unless that would lock an ally in, or lights the lamp. False while someone stands in the doorway. */
export function mend(sim: Simulation, agent: AgentState, errand: Errand): boolean {
  const piece = inReach(sim, agent, errand);
  const { id } = errand;
  if (piece?.of === 'door') {
    if (wouldStrandAlly(sim, agent, id)) return true;
    if (!workDoor(sim, agent, id, false)) return false;
    announce(sim, agent, errand, 'shut');
  } else if (piece?.of === 'lamp') {
    changePlace.run(sim, { kind: 'lights', id, changes: { intensity: piece.intensity }, by: agent.id });
    announce(sim, agent, errand, 'lit');
  }
  return true;
}

export function sleeperAt(sim: Simulation, agent: AgentState, errand: Errand): AgentState | undefined {
  const body = inReach(sim, agent, errand)?.of === 'agent' ? agentOf(sim, errand.id) : undefined;
  return body?.mode === 'unconscious' ? body : undefined;
}

/** The one who is woken joins the search. */
export function wakeSleeper(sim: Simulation, agent: AgentState, errand: Errand): void {
  const sleeper = sleeperAt(sim, agent, errand);
  if (sleeper === undefined) return;
  for (const { key, value } of overridesOf(sleeper))
    if (value === 'unconscious') sendToCharts(sim, sleeper, { type: 'release', key });
  if (reactionOf(sim, sleeper) === 'examine') suspect(sim, sleeper, errand.position, 1);
  announce(sim, agent, errand, 'woke');
}

/** Calls the team to the place, if this is an alarm and the first for the piece. Otherwise it only lets those in earshot know. */
export function spreadWord(sim: Simulation, agent: AgentState, errand: Errand): void {
  const range = callRangeOf(sim, agent);
  const piece = pieceWith(sim, errand.piece);
  if (range === 0) return;
  if (errand.response === 'alarm' && !piece?.alarmed.includes(agent.team)) {
    if (!callAllies(sim, agent, { target: null, location: errand.position })) return;
    piece?.alarmed.push(agent.team);
    announce(sim, agent, errand, 'called');
  } else if (piece !== undefined) {
    const travel = sim.space.sound(agent.position, range);
    for (const ally of livingAgentsNear(sim, agent.position, range))
      if (attitudeOf(sim, ally.team, agent.team) === 'friendly' && travel(ally.position) <= range)
        markKnown(sim, ally, piece);
  }
}

/** One who fled from a piece tells a guard, who goes to see unless it is already in hand. */
export function tellGuard(sim: Simulation, witness: AgentState, guard: AgentState, errand: Errand): void {
  sim.emit({ type: 'agent.evidenceReported', agent: witness.id, evidence: errand.id, kind: errand.kind, to: guard.id });
  const piece = pieceWith(sim, errand.piece);
  if (piece === undefined) {
    suspect(sim, guard, errand.position, CALL_STRENGTH);
    return;
  }
  const isBusy = findMind(sim, guard.id)?.errand?.response === 'alarm';
  if (isBusy || piece.knownBy.includes(guard.id) || isClaimed(sim, guard, piece)) return;
  learn(sim, guard, piece, witness.id);
  startErrand(sim, guard, piece, errand.position, 'alarm');
}
