// The `search` task. The agent's role says which part it plays, and an agent in no squad is a searcher.

import { rotateY } from '../../../../core/maths.js';
import { add, copy, distance, type Vec3 } from '../../../../core/vector.js';
import { isNear } from '../../../space/distances.js';
import type { TreeStatus } from '../../../trees/behaviours.js';
import {
  approach,
  FOLLOW_SLACK,
  face,
  LEAD_KEY,
  type Looking,
  lookAround,
  moveTo,
  type NodePack,
  postOf,
  stopMoving,
  vectorAt,
} from '../../agents/index.js';
import { searchHidingSpot, targetOf } from '../../perception/index.js';
import { findPlace } from '../../places/index.js';
import { chooseGoal } from '../search/choose.js';
import { noteTrail, reportLead } from '../search/leads.js';
import { areNear, PEER_RANGE, positionOf, spotAt } from '../search/map.js';
import { type Search, type Searcher, searcherIn, searchesOf } from '../search/state.js';
import { leaveSearch } from '../search/upkeep.js';
import { roleOf, squadOf } from '../state.js';
import { type Context, stockService, stockTask } from './environment.js';

/** Enough for every searcher and watcher that content can ask for. */
const LARGEST_PARTY = 16;
const PEER_MS = 600;
const RETRY_MS = 1000;
/** For this long after a lead the trail is hot, and searchers run. */
const HOT_MS = 6000;
/** With no more doubt than this round its goal, a searcher has seen enough of it. */
const SEEN_ENOUGH = 10;
/** Metres from a goal within which a searcher stops to look round. */
const CLOSE = 3;

/** Metres from a lead, and degrees between one agent's place there and the next's. */
const BESIDE = 2;
const GOLDEN_ANGLE = 137.5;

/** What an agent does in a search. It rushes to the lead while an ally fights there, or while there is no map to go by. */
type Part = 'search' | 'watch' | 'keep' | 'wait' | 'rush';

interface Memory extends Looking {
  /** The last known location. */
  lead: Vec3;
  /** The id of its search, or null while every map is in use. */
  search: number | null;
  retryMs: number;
  /** What it has been ordered to walk for. */
  part: Part | null;
  /** When it will have looked inside a hiding spot, or -1 until it is there. */
  peerMs: number;
  /** Until when it stands as it is. */
  stillMs: number;
}

type Searching = Context<{ key: string; profile: string; urgentProfile: string }, Memory>;

/** Keeps up with the latest lead, and returns the search that it belongs to. */
function followLead(context: Searching): Search | undefined {
  const { env, memory, params } = context;
  const isSure = memory.lead === undefined || targetOf(env.agent) !== undefined;
  const latest = isSure ? vectorAt(context, params.key) : null;
  const isNew = memory.lead === undefined || (latest !== null && distance(latest, memory.lead) > FOLLOW_SLACK);
  const old = searchesOf(env.sim).find(({ id }) => id === memory.search);
  if (!isNew && (old !== undefined || env.nowMs < (memory.retryMs ?? 0))) return old;
  const lead = isNew || memory.lead === undefined ? copy(latest ?? env.agent.position) : memory.lead;
  const search = reportLead(env, lead);
  if (old !== undefined && search !== old) leaveSearch(env.sim, env.agent.id);
  if (isNew && memory.part === 'rush') memory.part = null;
  Object.assign(memory, { lead, search: search?.id ?? null, retryMs: env.nowMs + RETRY_MS });
  return search;
}

function partOf({ env: { sim, agent } }: Searching, search: Search | undefined): Part {
  const state = squadOf(sim, agent.id)?.state;
  if (search === undefined || state === 'fighting' || state === 'besieging') return 'rush';
  const role = roleOf(sim, agent.id);
  if (role === 'keeper' || role === 'waiter') return role === 'keeper' ? 'keep' : 'wait';
  if (searcherIn(search, agent.id) === undefined && search.party.length >= LARGEST_PARTY) return 'wait';
  const hasGoal = search.taken.length === 0 || typeof searcherIn(search, agent.id)?.goal === 'number';
  if (search.exits === null && !hasGoal) return 'rush';
  return role === 'watcher' && search.exits?.some(({ watcher }) => watcher === agent.id) ? 'watch' : 'search';
}

function join({ env }: Searching, search: Search): Searcher {
  const known = searcherIn(search, env.agent.id);
  const searcher = known ?? { id: env.agent.id, goal: null, percent: 0, spotsChecked: 0, lookedMs: 0 };
  if (known === undefined) search.party.push(searcher);
  return searcher;
}

/** A place of its own in sight of the lead, so that those who run there do not crowd one spot. */
function placeBeside({ env, memory }: Searching, lead = memory.lead ?? env.agent.position): Vec3 {
  const { sim, agent } = env;
  for (let turn = 0; turn < 3; turn++) {
    const metres = BESIDE + (agent.serial % 3);
    const near = add(lead, rotateY({ x: metres, y: 0, z: 0 }, GOLDEN_ANGLE * agent.serial + 120 * turn));
    const place = sim.space.reachablePoint(agent.position, near, 1, agent);
    if (place !== undefined && sim.space.lineOfSight(place, lead)) return place;
  }
  return lead;
}

/** Goes to a place once, and then looks from side to side for as long as the search lasts. */
function standAt({ env, memory }: Searching, place: Vec3 | undefined, isNew: boolean, profile: string): void {
  if (isNew && place !== undefined) approach(env, place, 0.8, profile);
  else if (isNew) stopMoving(env);
  else if (env.agent.moveStatus !== 'moving') lookAround(env, memory, Infinity);
}

function watch({ env, params }: Searching, { map, exits }: Search, searcher: Searcher): void {
  const cell = exits?.find(({ watcher }) => watcher === searcher.id)?.cell ?? 0;
  if (searcher.goal !== cell) {
    searcher.goal = cell;
    moveTo(env, positionOf(map, cell), 0.6, params.urgentProfile);
  } else if (env.agent.moveStatus !== 'moving') {
    const inward = map.parent[cell] ?? 0;
    face(env, positionOf(map, Math.max(0, map.parent[inward] ?? 0)));
  }
}

/** False if there is nowhere left for it to go. */
function moveOn({ env, memory, params }: Searching, search: Search, searcher: Searcher): boolean {
  const { sim, agent, nowMs } = env;
  const { map } = search;
  const isFirst = search.taken.length === 0;
  const choice = isFirst ? { cell: 0, percent: 100 } : chooseGoal(env, search, searcher);
  if (choice === undefined) {
    // More may come up as the map spreads, or as the others move on.
    memory.stillMs = nowMs + RETRY_MS;
    if (agent.moveStatus !== 'moving') lookAround(env, memory, Infinity);
    return nowMs - search.leadMs < HOT_MS || search.party.some(({ goal }) => goal !== null);
  }
  Object.assign(searcher, { goal: choice.cell, percent: choice.percent });
  Object.assign(memory, { peerMs: -1, glances: 0 });
  search.taken.push(choice.cell);
  const position = positionOf(map, choice.cell);
  const isHot = isFirst || nowMs - search.leadMs < HOT_MS;
  moveTo(env, position, 0.8, isHot ? params.urgentProfile : params.profile);
  sim.emit({
    type: 'agent.searchPointTaken',
    agent: agent.id,
    position: copy(position),
    spot: spotAt(map, choice.cell),
  });
  return true;
}

/** True once it has looked inside and found nobody, or cannot look. */
function peerInto({ env, memory }: Searching, searcher: Searcher, id: string): boolean {
  const { sim, agent, nowMs } = env;
  const spot = findPlace(sim, 'hidingSpots', id);
  if (spot === undefined || !isNear(sim.space, agent.position, spot.position, 2 * PEER_RANGE)) return true;
  face(env, spot.position);
  if (memory.peerMs === -1) memory.peerMs = nowMs + PEER_MS;
  if (nowMs < (memory.peerMs ?? 0)) return false;
  const found = searchHidingSpot(sim, agent, spot.position);
  sim.emit({ type: 'agent.hidingSpotChecked', agent: agent.id, spot: id, found });
  searcher.spotsChecked++;
  // It stays facing the spot while what it found sinks in.
  if (found) memory.stillMs = nowMs + 2 * PEER_MS;
  return true;
}

/** Whether the searcher has finished with its goal. */
function seeTo(context: Searching, { map }: Search, searcher: Searcher, goal: number): boolean {
  const { env, memory } = context;
  const spot = spotAt(map, goal);
  const isDoubtful = (cell: number) =>
    (map.doubt[cell] as number) > SEEN_ENOUGH && areNear(map, cell, goal, CLOSE) && !spotAt(map, cell);
  const isSeen = spot === null && goal > 0 && !map.doubt.some((_, cell) => isDoubtful(cell));
  if (!isSeen && env.agent.moveStatus === 'moving') return false;
  if (!isSeen && !(spot === null ? lookAround(env, memory, 2) : peerInto(context, searcher, spot))) return false;
  map.doubt[goal] = 0;
  return true;
}

function tick(context: Searching): TreeStatus {
  const { env, memory, params } = context;
  const search = followLead(context);
  if (search !== undefined) search.usedMs = env.nowMs;
  const part = partOf(context, search);
  const isNew = part !== memory.part;
  memory.part = part;
  if (search === undefined || part === 'rush' || part === 'keep' || part === 'wait') {
    if (isNew) leaveSearch(env.sim, env.agent.id);
    if (part === 'rush')
      standAt(context, isNew ? placeBeside(context, search?.lead) : undefined, isNew, params.urgentProfile);
    else standAt(context, part === 'keep' ? postOf(env.agent).position : undefined, isNew, params.profile);
    return search?.isSpent && part !== 'rush' ? 'success' : 'running';
  }
  if (env.nowMs < (memory.stillMs ?? 0)) return 'running';
  if (search.isSpent) return 'success';
  const searcher = join(context, search);
  if (isNew) searcher.goal = null;
  if (part === 'watch') watch(context, search, searcher);
  else if (searcher.goal === null) return moveOn(context, search, searcher) ? 'running' : 'success';
  else if (seeTo(context, search, searcher, searcher.goal)) searcher.goal = null;
  return 'running';
}

function end({ env }: Pick<Context, 'env'>): void {
  stopMoving(env);
  leaveSearch(env.sim, env.agent.id);
}

export const searchNodes: NodePack = {
  tasks: {
    /**
     * Searches round a place by the search map, or watches an exit or keeps its post if that is its role. It hurries
     * for the first 6 s, and succeeds when little is left.
     */
    search: stockTask({
      params: {
        key: LEAD_KEY,
        profile: { type: 'string', default: 'jog' },
        urgentProfile: { type: 'string', default: 'run' },
      },
      tick(context: Searching) {
        const status = tick(context);
        if (status !== 'running') end(context);
        return status;
      },
      halt: end,
    }),
  },
  services: {
    /** Notes how its target moves, which gives a later search its heading and speed. */
    noteTrail: stockService({ tick: ({ env }) => noteTrail(env.sim, env.agent) }),
  },
};
