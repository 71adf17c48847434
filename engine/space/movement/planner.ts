import type { MoveOrder } from '../../../core/host.js';
import { cloneJson } from '../../../core/json.js';
import { copy, distance, distanceSquared, type Vec3 } from '../../../core/vector.js';
import { ScratchVector } from '../bodies/poses.js';
import type { Roster } from '../bodies/roster.js';
import { groundDistance } from '../boxes.js';
import type { Routers } from '../links/routers.js';
import type { Body } from '../space.js';
import type { Corner, Ends, RouteSearch, Traveller } from '../terrain.js';
import { beginMove, destinationOf, endMove, type Gait, type Walk, walkOf } from './motion.js';
import { cornerCount, isLink, type Path, pathThrough, readCorner } from './path.js';

/** A search that has begun, in the plain data from which a loaded world can do it again up to the same point. */
interface PendingSearch {
  readonly serial: number;
  /** The goal that the body had when the search began. */
  readonly to: Vec3;
  readonly ends: Ends;
  readonly traveller: Traveller;
  work: number;
}

export interface SavedPlanner {
  /** Work that earlier ticks did beyond their budget. */
  readonly debt: number;
  /** The serials of the bodies that wait for a search, first come first. */
  readonly queue: readonly number[];
  /** The search that the last tick's budget cut short, if any. */
  readonly search?: PendingSearch;
}

/** The budget for each simulated millisecond, in the units of `SearchProgress.work`. */
const WORK_PER_MS = 5000;
/** What a search costs before it has scanned anything. */
const WORK_PER_SEARCH = 200;
const MOST_SHARED_GAITS = 16;

const travellerOf = ({ radius, archetype, doorKeys }: Body, { gait }: Walk): Traveller => ({
  radius,
  archetype,
  speed: gait.speed,
  ...(doorKeys && { doorKeys }),
});

function follow(walk: Walk, corners: readonly Corner[]): void {
  walk.path = pathThrough(corners);
  walk.waiting = false;
  walk.nearest = -1;
  walk.stalledMs = 0;
}

/** Gives walkers their paths. Straight and impossible moves are settled at once, and searches wait for the budget. */
export class Planner {
  private debt: number;
  private readonly queue: Set<number>;
  private readonly gaits: Gait[] = [];
  private current: { readonly search: PendingSearch; readonly resume: RouteSearch } | undefined;

  constructor(
    private readonly roster: Roster,
    readonly routers: Routers,
    { debt, queue, search }: SavedPlanner = { debt: 0, queue: [] },
  ) {
    this.debt = debt;
    this.queue = new Set(queue);
    if (search) {
      this.current = { search, resume: routers.of(search.traveller).beginSearch(search.ends, search.traveller) };
      this.current.resume(search.work);
    }
  }

  /** Starts a move. A body that is already walking keeps its pace, and its path until it has a new one. */
  begin(body: Body, order: MoveOrder): void {
    const { to, speed, acceleration, turnRate, acceptRadius } = order;
    const previous = walkOf(body);
    const walk: Walk = {
      kind: 'walk',
      toX: to.x,
      toY: this.routers.common.terrain.isFlat ? body.position.y : to.y,
      toZ: to.z,
      gait: this.sharedGait(order),
      pace: previous?.pace ?? 0,
      path: previous?.path ?? [],
      waiting: true,
      stalledMs: 0,
      nearest: -1,
      stalls: 0,
    };
    beginMove(body, walk);
    const isValid = Number.isFinite(walk.toX + walk.toY + walk.toZ + speed + acceleration + turnRate + acceptRadius);
    if (isValid && speed > 0 && acceleration > 0) this.plan(body, walk);
    else endMove(body, distance(body.position, destinationOf(walk)) <= acceptRadius ? 'arrived' : 'failed');
  }

  /** Starts a move whose path is that one link, unless the link has gone. */
  beginByLink(body: Body, id: string, order: MoveOrder): void {
    this.begin(body, order);
    const walk = walkOf(body);
    const link = this.routers.common.links.findIndex((known) => known.id === id);
    if (walk && link >= 0) follow(walk, [{ ...destinationOf(walk), link }, destinationOf(walk)]);
  }

  /** A body that is already in the queue keeps its turn, so one that is given a new goal every tick is not starved. */
  plan(body: Body, walk: Walk): void {
    walk.waiting = true;
    if (body.crossing) {
      walk.path = [];
      return;
    }
    const ends = this.endsOf(body, walk);
    if (!ends) endMove(body, 'failed');
    else if (this.routers.of(body).goesStraight(body.position, ends.goal, travellerOf(body, walk)))
      follow(walk, [ends.goal]);
    else this.queue.add(body.serial);
  }

  /** After barriers or links have changed: plans again for each walker whose way or goal may no longer be open. */
  replanBlocked(): void {
    this.current = undefined;
    for (const body of this.roster.settle().bodies) {
      const walk = walkOf(body);
      if (!walk || (!walk.waiting && this.isOpen(body, walk.path))) continue;
      walk.path = [];
      this.plan(body, walk);
    }
  }

  /** While the clock is stopped, nothing else takes a body that has left out of the queue. */
  forget(body: Body): void {
    this.queue.delete(body.serial);
  }

  /** Searches for the bodies in the queue until the tick's budget is spent. */
  run(elapsedMs: number): void {
    const budget = WORK_PER_MS * elapsedMs;
    if (this.debt < budget) this.continueSearch(budget);
    for (const serial of this.queue) {
      if (this.debt >= budget || this.current) break;
      this.queue.delete(serial);
      this.beginSearch(serial);
      this.continueSearch(budget);
    }
    this.debt = Math.max(0, this.debt - budget);
  }

  save(): SavedPlanner {
    return { debt: this.debt, queue: [...this.queue], ...(this.current && { search: cloneJson(this.current.search) }) };
  }

  /** Undefined if the body has left, has stopped, has its route, or must first get across a link. */
  private waitingWalker(serial: number): { body: Body; walk: Walk } | undefined {
    const body = this.roster.bodies[this.roster.slotOf(serial)];
    const walk = body && walkOf(body);
    return body && walk?.waiting && !body.crossing ? { body, walk } : undefined;
  }

  private beginSearch(serial: number): void {
    const walker = this.waitingWalker(serial);
    if (!walker) return;
    const { body, walk } = walker;
    this.debt += WORK_PER_SEARCH;
    const ends = this.endsOf(body, walk);
    if (!ends) {
      endMove(body, 'failed');
      return;
    }
    const traveller = travellerOf(body, walk);
    const search = { serial, to: destinationOf(walk), ends, traveller, work: 0 };
    this.current = { search, resume: this.routers.of(body).beginSearch(ends, traveller) };
  }

  private continueSearch(budget: number): void {
    const walker = this.current && this.waitingWalker(this.current.search.serial);
    if (!this.current || !walker) {
      this.current = undefined;
      return;
    }
    const { search, resume } = this.current;
    const { work, unfinished, corners } = resume(search.work + Math.max(0, budget - this.debt));
    this.debt += work - search.work;
    search.work = work;
    if (unfinished) return;
    this.current = undefined;
    const { body, walk } = walker;
    const { start } = search.ends;
    if (corners) follow(walk, groundDistance(body.position, start) > body.radius ? [start, ...corners] : corners);
    // A body that was given another goal during the search sets off for the old one, and queues again.
    if (distanceSquared(destinationOf(walk), search.to) > 0) this.plan(body, walk);
    else if (!corners) endMove(body, 'failed');
  }

  /** Most orders of a game have one of a few gaits, which stay in the processor's cache if they are shared. */
  private sharedGait({ speed, acceleration, turnRate, acceptRadius }: MoveOrder): Gait {
    for (const gait of this.gaits) {
      const isSame = gait.speed === speed && gait.acceleration === acceleration && gait.turnRate === turnRate;
      if (isSame && gait.acceptRadius === acceptRadius) return gait;
    }
    const gait = Object.freeze({ speed, acceleration, turnRate, acceptRadius });
    if (this.gaits.unshift(gait) > MOST_SHARED_GAITS) this.gaits.pop();
    return gait;
  }

  private endsOf(body: Body, walk: Walk): Ends | undefined {
    return this.routers.of(body).routeEnds(copy(body.position), destinationOf(walk), body, walk.gait.acceptRadius);
  }

  private isOpen(body: Body, path: Path): boolean {
    let from = copy(body.position);
    for (let index = 0; index < cornerCount(path); index++) {
      const corner = readCorner(path, index, new ScratchVector());
      if (isLink(path, index) || !this.routers.of(body).terrain.canWalkStraight(from, corner, body.radius))
        return false;
      from = corner;
    }
    return true;
  }
}
