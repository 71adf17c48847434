import { GloamError } from '../../../core/errors.js';
import type { BodyInfo, Host, MoveOrder, MoveStatus, Pose } from '../../../core/host.js';
import { add, dot, normalize, scale, subtract, type Vec3 } from '../../../core/vector.js';
import { gapBetween } from '../trail.js';
import type { HostPlaces, Settings } from './options.js';

export interface HostCase {
  readonly name: string;
  /** It is skipped without these optional methods and places. */
  readonly needs?: readonly (keyof Host | keyof HostPlaces)[];
  run(trial: Trial): unknown;
}

/** How long a new body may go without a pose. */
const LOADING_MS = 2000;
/** How long a body may take to come to rest. */
const SETTLING_MS = 400;
/** The cosine of 25°. */
const SAME_WAY = 0.9;

export const figure = (value: number): string => String(Number(value.toFixed(2)));
export const show = ({ x, y, z }: Vec3): string => `(${[x, y, z].map(figure).join(', ')})`;

export function demand(holds: unknown, fault: string): asserts holds {
  if (!holds) throw new GloamError('check-failed', fault);
}

/** What one check does to a host, and the bodies that it must take away again. */
export class Trial {
  readonly bodies = new Set<string>();
  readonly places: Required<HostPlaces>;
  /** The unit vector from `start` to `inSight`. */
  readonly ahead: Vec3;

  constructor(
    readonly host: Required<Host>,
    readonly settings: Settings,
    /** No two checks share an id, so that what one leaves behind cannot fail the next. */
    readonly id: string,
  ) {
    this.places = settings.places as Required<HostPlaces>;
    this.ahead = normalize({ ...subtract(this.places.inSight, this.places.start), y: 0 }) as Vec3;
  }

  /** A point between `start` and `inSight`, or to the side of that line. */
  along(share: number, asideMetres = 0): Vec3 {
    const { start, inSight } = this.places;
    const aside = scale({ x: -this.ahead.z, y: 0, z: this.ahead.x }, asideMetres);
    return add(add(start, scale(subtract(inSight, start), share)), aside);
  }

  body(position: Vec3, facing = this.ahead, id = this.id): BodyInfo {
    return { id, kind: 'agent', archetype: this.settings.archetype, position, facing };
  }

  async add(position = this.places.start, facing = this.ahead, id = this.id): Promise<void> {
    this.bodies.add(id);
    this.host.add(this.body(position, facing, id));
    await this.runUntil(() => this.host.pose(id), LOADING_MS);
  }

  remove(id = this.id): void {
    this.bodies.delete(id);
    this.host.remove(id);
  }

  pose(id = this.id): Pose {
    const pose = this.host.pose(id);
    demand(pose, 'pose gives nothing for a body that was added.');
    return pose;
  }

  /** Asks before the first frame, as a world may. Says whether `isDone` came true in time. */
  async runUntil(isDone: () => unknown, limitMs = this.settings.timeoutMs): Promise<boolean> {
    for (let ms = 0; !isDone(); ms += this.settings.frameMs) {
      if (ms >= limitMs) return false;
      await this.settings.advance(this.settings.frameMs);
    }
    return true;
  }

  async wait(ms: number): Promise<void> {
    await this.runUntil(() => false, ms);
  }

  move(to: Vec3, changes: Partial<MoveOrder> = {}, id = this.id): MoveOrder {
    const order = { to, speed: 3, acceleration: 12, turnRate: 540, acceptRadius: 0.4, ...changes };
    this.host.move(id, order);
    return order;
  }

  async ending({ to }: MoveOrder, id = this.id, eachFrame = (): void => {}): Promise<MoveStatus> {
    let status: MoveStatus = 'moving';
    const ended = await this.runUntil(() => {
      eachFrame();
      status = this.host.moveStatus(id);
      return status !== 'moving';
    });
    const late = `A move to ${show(to)} is still "moving" after ${figure(this.settings.timeoutMs / 1000)} s`;
    demand(ended, `${late}, at ${show(this.pose(id).position)}. Every move must end as "arrived" or "failed".`);
    return status;
  }

  async expectArrival(order: MoveOrder, id = this.id, eachFrame?: () => void): Promise<void> {
    const status = await this.ending(order, id, eachFrame);
    demand(status === 'arrived', `A move to ${show(order.to)} failed at ${show(this.pose(id).position)}.`);
    this.expectAt(order.to, 'When its move says "arrived"', order.acceptRadius, id);
  }

  expectAt(wanted: Vec3, when: string, radius = 0, id = this.id): void {
    const { position } = this.pose(id);
    const off = gapBetween(position, wanted);
    const fault = `${when}, the body is at ${show(position)}, ${figure(off)} m from ${show(wanted)}.`;
    demand(off <= radius + this.settings.tolerance, fault);
  }

  expectFacing(wanted: Vec3, when: string): void {
    const { facing } = this.pose();
    const level = normalize({ ...facing, y: 0 });
    demand(level && dot(level, wanted) >= SAME_WAY, `${when}, the body faces ${show(facing)}, not ${show(wanted)}.`);
  }

  async expectRest(when: string): Promise<void> {
    await this.wait(SETTLING_MS);
    const { position } = this.pose();
    await this.wait(1000);
    const moved = gapBetween(position, this.pose().position);
    demand(moved <= this.settings.tolerance, `${when}, the body goes on moving: ${figure(moved)} m in a second.`);
  }
}
