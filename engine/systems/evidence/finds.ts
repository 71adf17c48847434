// What follows from learning of a piece: knowledge, wariness, fear, and an errand.

import { copy, distance, type Vec3 } from '../../../core/vector.js';
import { beliefIn } from '../../../streams/perception/memory.js';
import { type AgentState, agentOf, compiledOf, sensesOf, wake } from '../agents/index.js';
import { currentMemory, post, scare } from '../perception/index.js';
import { type Errand, type Mind, mindOf, mindsOf, reactionOf } from './minds.js';
import { kindOf, type Piece, piecesOf, pieceWith } from './pieces.js';
import type { Simulation } from './scope.js';
import { addWariness } from './wariness.js';

const FINDS_REMEMBERED = 3;
/** Metres within which blood is part of the same find. */
const SAME_SCENE = 2;
/** How long an agent that is free to deal with a find keeps trying. */
export const ERRAND_MS = 90_000;

const isPartOf = (piece: Piece, { position }: { readonly position: Vec3 }): boolean =>
  piece.of === 'wound' && distance(piece.position, position) <= SAME_SCENE;

/** Whether another of the agent's team is already dealing with the piece. */
export const isClaimed = (sim: Simulation, { team }: AgentState, piece: Piece): boolean =>
  mindsOf(sim).some(
    ({ agent, errand }) =>
      errand !== undefined &&
      (errand.piece === piece.serial || isPartOf(piece, errand)) &&
      agentOf(sim, agent)?.team === team,
  );

/** Brings the agent's awareness of an unknown intruder at `place` up to this much, through its perception. */
export function suspect(sim: Simulation, agent: AgentState, place: Vec3, awareness: number): void {
  const lacking = awareness >= 1 ? 1 : awareness - (beliefIn(currentMemory(sim, agent), null)?.awareness ?? 0);
  post(agent, { sense: 'evidence', source: null, strength: Math.max(0.01, lacking), location: copy(place) });
}

/** Makes the agent go and look, without hurry. */
export function rouse(sim: Simulation, agent: AgentState, place: Vec3): void {
  const { suspicious, alerted } = sensesOf(sim, agent).awareness;
  suspect(sim, agent, place, suspicious + (alerted - suspicious) / 4);
}

export function markKnown(sim: Simulation, { id }: AgentState, piece: Piece): void {
  for (const other of piecesOf(sim).list)
    if ((other === piece || isPartOf(other, piece)) && !other.knownBy.includes(id)) other.knownBy.push(id);
}

/** The agent now knows of the piece, by its own eyes or by word. */
export function learn(sim: Simulation, agent: AgentState, piece: Piece, toldBy: string | null): void {
  const { weight, floor } = kindOf(sim, piece);
  markKnown(sim, agent, piece);
  const mind = mindOf(sim, agent);
  const find = { evidence: piece.id, kind: piece.kind, timeMs: sim.state.timeMs, toldBy };
  mind.finds = [...(mind.finds ?? []), find].slice(-FINDS_REMEMBERED);
  const how = toldBy === null ? 'it found' : `${toldBy} told it of`;
  addWariness(sim, agent, weight, `${how} the ${piece.kind} "${piece.id}"`, floor);
}

export function endErrand(agent: AgentState, mind: Mind): void {
  mind.errand = undefined;
  wake(agent);
}

export function startErrand(
  sim: Simulation,
  agent: AgentState,
  { serial, id, kind }: Piece,
  place: Vec3,
  response: Errand['response'],
): void {
  const mind = mindOf(sim, agent);
  const { timeMs } = sim.state;
  // What it leaves undone for this, it can find again.
  const dropped = mind.errand && pieceWith(sim, mind.errand.piece);
  if (dropped) dropped.knownBy = dropped.knownBy.filter((other) => other !== agent.id);
  const times = { sinceMs: timeMs, rousedMs: timeMs, dueMs: timeMs + ERRAND_MS };
  const isSeen = mind.finds?.at(-1)?.toldBy === null;
  const isReady = response !== 'tell';
  mind.errand = { piece: serial, id, kind, position: copy(place), response, isSeen, ...times, isReady, isTaken: false };
  if (isReady) rouse(sim, agent, place);
  wake(agent);
}

/** One who has just seen the death is not frightened all over again by the body. */
function takeFright(sim: Simulation, agent: AgentState, piece: Piece): void {
  const { courage } = sensesOf(sim, agent).fear;
  const fright = Math.min(1, kindOf(sim, piece).fright * compiledOf(sim, agent).archetype.evidence.fright);
  const lacking = courage < 1 ? fright - currentMemory(sim, agent).fear / (1 - courage) : 0;
  if (lacking > 0) scare(sim, agent, lacking, piece.position);
}

/** A small sign calls for the alarm when it is one too many. */
function responseTo(sim: Simulation, mind: Mind, piece: Piece): Errand['response'] | 'remark' {
  const { response, weight } = kindOf(sim, piece);
  if (response === 'alarm' || response === 'search' || weight === 0) return response;
  const signs = (mind.signs ?? 0) + weight;
  const isTooMany = signs + (mind.floor ?? 0) >= sim.content.evidence.signsAddUpTo;
  mind.signs = isTooMany ? undefined : signs;
  return isTooMany ? 'alarm' : response;
}

/** The agent has noticed the piece. */
export function discover(sim: Simulation, agent: AgentState, piece: Piece): void {
  const { id: evidence, kind, position } = piece;
  learn(sim, agent, piece, null);
  sim.emit({ type: 'agent.evidenceFound', agent: agent.id, evidence, kind, position: copy(position) });
  const response = reactionOf(sim, agent) === 'flee' ? 'tell' : responseTo(sim, mindOf(sim, agent), piece);
  const isLeftToAnother = response === 'tell' && (piece.alarmed.length > 0 || isClaimed(sim, agent, piece));
  if (response !== 'remark' && !isLeftToAnother) startErrand(sim, agent, piece, position, response);
  takeFright(sim, agent, piece);
}
