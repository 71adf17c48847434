// An agent's turn at looking for evidence, by the one sight rule, and at keeping to its errand.

import { distance, squaredLength, type Vec3 } from '../../../core/vector.js';
import { type AgentState, agentOf, attendTo, isTurnIn, sensesOf, wake } from '../agents/index.js';
import { type Appearance, look } from '../perception/index.js';
import { lightAt } from '../places/index.js';
import { attitudeOf } from '../players/index.js';
import { discover, ERRAND_MS, endErrand, isClaimed, learn, rouse } from './finds.js';
import { type Errand, findMind, type Mind, mindOf, mindsOf, reactionOf } from './minds.js';
import { hidingSpotOf, kindOf, type Piece, piecesOf } from './pieces.js';
import type { Simulation, Subsystem } from './scope.js';

/** A piece has no front, and sight does not ask for one. */
const ANY_WAY: Vec3 = Object.freeze({ x: 0, y: 0, z: 1 });
/** An intruder who was sensed this lately matters more than any evidence. */
const FRESH_LEAD_MS = 3000;
/** Evidence lies still, so an agent looks for it only this often, until it has glimpsed some. */
const LOOK_EVERY_MS = 300;
const ROUSE_EVERY_MS = 2000;
/** One who flees first gets this many metres away, or runs for this long, and only then looks for a guard. */
const SAFE_DISTANCE = 6;
const FLEE_FIRST_MS = 3000;
/** Metres within which a call is about a piece. */
const SAME_PLACE = 1;

function appearanceOf(sim: Simulation, piece: Piece, height: number): Appearance {
  const visibility = hidingSpotOf(sim, piece) === undefined ? kindOf(sim, piece).visibility : 0;
  // What shows of a lamp that is out is the light that should be there.
  const light = visibility && Math.min(1, lightAt(sim, piece.position, height) + (piece.intensity ?? 0));
  return { visibility, light };
}

/** How strongly the agent sees the piece now, or the first reason that it does not. */
function lookAtPiece(sim: Simulation, agent: AgentState, piece: Piece): ReturnType<typeof look> {
  const height = piece.height ?? kindOf(sim, piece).height;
  const figure = { position: piece.position, facing: ANY_WAY, height };
  return look(sim, agent, sensesOf(sim, agent).sight, figure, undefined, {
    of: () => appearanceOf(sim, piece, height),
  });
}

/** A guard minds the bodies of its allies, and of bystanders. */
function minds(sim: Simulation, agent: AgentState, piece: Piece): boolean {
  const body = piece.of === 'agent' ? agentOf(sim, piece.id) : undefined;
  if (body === undefined || reactionOf(sim, agent) === 'flee') return true;
  const attitude = attitudeOf(sim, agent.team, body.team);
  return attitude === 'friendly' || (attitude === 'neutral' && reactionOf(sim, body) === 'flee');
}

/** Whether the piece would be news to the agent. */
const isNewsTo = (sim: Simulation, agent: AgentState, piece: Piece): boolean =>
  piece.carrier === undefined &&
  kindOf(sim, piece).enabled &&
  !piece.knownBy.includes(agent.id) &&
  minds(sim, agent, piece);

const hasFreshLead = (sim: Simulation, { perception }: AgentState): boolean =>
  perception.beliefs.some(
    ({ target, level, stimuli }) =>
      target !== null &&
      level !== 'Unaware' &&
      stimuli.some(({ sensedMs }) => sim.state.timeMs < sensedMs + FRESH_LEAD_MS),
  );

const isFree = (sim: Simulation, agent: AgentState): boolean =>
  (agent.group === 'calm' || agent.group === 'alert') && !hasFreshLead(sim, agent);

/** What the agent has eyes for just now. */
function attentionOf(sim: Simulation, agent: AgentState, errand: Errand | undefined): 'all' | 'alarming' | 'none' {
  const reaction = reactionOf(sim, agent);
  if (reaction === 'ignore' || !agent.running || agent.group === 'disabled') return 'none';
  if (reaction === 'flee') return errand === undefined ? 'alarming' : 'none';
  if (!isFree(sim, agent) || (errand && kindOf(sim, errand)?.response === 'alarm')) return 'none';
  return errand === undefined && agent.mode !== 'searching' ? 'all' : 'alarming';
}

/** Awareness of what is in view grows as it does for a player. At suspicion, the weightiest piece is found. */
function lookForEvidence(sim: Simulation, agent: AgentState, mind: Mind | undefined): void {
  const { sight, awareness } = sensesOf(sim, agent);
  const attention = attentionOf(sim, agent, mind?.errand);
  const { x, y, z } = agent.position;
  let best: Piece | undefined;
  let strength = 0;
  for (const piece of attention === 'none' ? [] : piecesOf(sim).list) {
    const at = piece.position;
    if (squaredLength(at.x - x, at.y - y, at.z - z) > sight.range * sight.range) continue;
    const { response, weight } = kindOf(sim, piece);
    if ((attention === 'alarming' && response !== 'alarm') || (best && weight <= kindOf(sim, best).weight)) continue;
    const seen = isNewsTo(sim, agent, piece) ? lookAtPiece(sim, agent, piece) : 0;
    if (typeof seen !== 'number' || seen === 0) continue;
    if (reactionOf(sim, agent) === 'examine' && isClaimed(sim, agent, piece)) continue;
    best = piece;
    strength = seen;
  }
  if (best === undefined) {
    if (mind?.glimpse !== undefined) mind.glimpse = undefined;
    return;
  }
  const seconds = Math.max(sim.content.agents.thinkMs, sim.content.tickMs) / 1000;
  const glimpse = (mind?.glimpse ?? 0) + strength * sight.gain * seconds;
  mindOf(sim, agent).glimpse = glimpse < awareness.suspicious ? glimpse : undefined;
  if (glimpse >= awareness.suspicious) discover(sim, agent, best);
}

function isReadyFor(sim: Simulation, agent: AgentState, errand: Errand): boolean {
  // One who has been called off would otherwise turn back to it again and again.
  if (errand.response !== 'tell') return isFree(sim, agent) && !(agent.detour && agent.group === 'calm');
  if (agent.fear === 'cowering' || agent.fear === 'surrendering') return false;
  const hasFled = distance(agent.position, errand.position) >= SAFE_DISTANCE;
  return errand.isTaken || hasFled || sim.state.timeMs >= errand.sinceMs + FLEE_FIRST_MS;
}

/** An errand waits out a fight, a fright or the players' rest, and is then taken up again. */
function keepToErrand(sim: Simulation, agent: AgentState, mind: Mind, errand: Errand): void {
  const { timeMs } = sim.state;
  const isReady = agent.running && isReadyFor(sim, agent, errand);
  if (isReady !== errand.isReady) wake(agent);
  errand.isReady = isReady;
  if (!isReady) errand.dueMs = timeMs + ERRAND_MS;
  if (timeMs >= errand.dueMs || !agent.running) endErrand(agent, mind);
  else if (isReady && agent.group === 'calm' && timeMs >= errand.rousedMs + ROUSE_EVERY_MS) {
    errand.rousedMs = timeMs;
    rouse(sim, agent, errand.position);
  }
}

export const noticingSubsystem: Subsystem = {
  key: 'evidenceSight',
  phase: 'sense',
  init: () => null,
  step(_, sim) {
    const hasPieces = piecesOf(sim).list.length > 0;
    if (!sim.content.evidence.enabled || (!hasPieces && mindsOf(sim).length === 0)) return;
    const isLooking = hasPieces && isTurnIn(sim, LOOK_EVERY_MS);
    attendTo(sim, 'evidence', isLooking ? piecesOf(sim).list : [], (agent) => {
      const mind = findMind(sim, agent.id);
      if (mind?.errand !== undefined) keepToErrand(sim, agent, mind, mind.errand);
      if (isLooking || mind?.glimpse !== undefined) lookForEvidence(sim, agent, mind);
      const { errand, glimpse } = mind ?? findMind(sim, agent.id) ?? {};
      const isBusy = errand !== undefined || glimpse !== undefined;
      return { untilMs: isBusy ? 0 : Infinity, range: sensesOf(sim, agent).sight.range };
    });
  },
  on: {
    'agent.hidingSpotChecked'({ agent: id, spot }, _, sim) {
      const agent = agentOf(sim, id);
      if (agent === undefined || reactionOf(sim, agent) === 'ignore') return;
      const piece = piecesOf(sim).list.find((each) => hidingSpotOf(sim, each) === spot && isNewsTo(sim, agent, each));
      if (piece !== undefined && !isClaimed(sim, agent, piece)) discover(sim, agent, piece);
    },
    // Whoever hears a call about a piece, at first hand or passed on, has been told of it.
    'team.alerted'({ instigator, target, location, heardBy }, _, sim) {
      if (target !== null) return;
      for (const piece of piecesOf(sim).list) {
        const isAbout = piece.alarmed.length > 0 && distance(piece.position, location) <= SAME_PLACE;
        if (!isAbout || !piece.knownBy.includes(instigator)) continue;
        for (const listener of heardBy.flatMap((id) => agentOf(sim, id) ?? []))
          if (!piece.knownBy.includes(listener.id)) learn(sim, listener, piece, instigator);
      }
    },
    'agent.modeChanged'({ agent: id, from, to }, _, sim) {
      const [agent, mind] = [agentOf(sim, id), findMind(sim, id)];
      if (agent === undefined || mind?.errand === undefined) return;
      // A game's own tree has investigated the place in its own way.
      const isOver = to === 'returning' && (from === 'investigating' || from === 'searching') && !mind.errand.isTaken;
      if (to === 'unconscious' || to === 'scripted' || (isOver && mind.errand.isReady)) endErrand(agent, mind);
    },
  },
};
