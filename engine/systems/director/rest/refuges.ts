// Places that are out of the players' way.
import { add, copy, distance, scale, type Vec3 } from '../../../../core/vector.js';
import { storeyDistance } from '../../../space/distances.js';
import type { AgentState, Destination } from '../../agents/index.js';
import { answerQuery } from '../../queries/index.js';
import type { Simulation } from '../scope.js';

/** The least time for which an agent keeps to one refuge, so that it does not dither. */
const COMMIT_MS = 1500;
/** Metres ahead of a player that count as where the player is, too. */
const AHEAD = 4;

const living = ({ state }: Simulation) => state.players.filter(({ isDead }) => !isDead);

export const gapToPlayers = (sim: Simulation, place: Vec3): number =>
  Math.min(...living(sim).map(({ position }) => storeyDistance(sim.space, place, position)));

export const isInView = (sim: Simulation, { position }: AgentState): boolean =>
  living(sim).some((player) => sim.space.lineOfSight(player.position, position));

/** The best answer to a query, or where the agent stands if it has none. It runs only while unseen. */
export function refugeFor(sim: Simulation, agent: AgentState, query: string, clearance: number): Destination {
  const threat = living(sim).flatMap(({ position, facing }) => [copy(position), add(position, scale(facing, AHEAD))]);
  const request = { name: query, contexts: { threat, agent: [agent.position] }, bestOnly: true };
  const [best] = gapToPlayers(sim, agent.position) < clearance ? answerQuery(sim, agent.id, request).places : [];
  const profile = isInView(sim, agent) ? 'jog' : 'run';
  return { centre: copy(best ?? agent.position), radius: 0, profile, link: null, orderedMs: sim.state.timeMs };
}

/** Whether to look for another: a player is near, and the agent has arrived or is heading the wrong way. */
export function isRefugeSpoilt(sim: Simulation, agent: AgentState, refuge: Destination, clearance: number): boolean {
  const gap = gapToPlayers(sim, agent.position);
  if (sim.state.timeMs - refuge.orderedMs < COMMIT_MS || gap >= clearance) return false;
  const isThere = agent.moveStatus !== 'moving' || distance(agent.position, refuge.centre) < 1;
  if (isThere || gapToPlayers(sim, refuge.centre) < gap) return true;
  return refuge.link === null && gap < clearance / 2;
}
