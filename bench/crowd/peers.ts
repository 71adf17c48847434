// The peers used well: Yuka's vision and memory, a Mistreevous tree, and an xstate actor that is sent only changes.
import { BehaviourTree, State } from 'mistreevous';
import { type Actor, createActor } from 'xstate';
import { GameEntity, MemorySystem, Vector3, Vision } from 'yuka';
import { createPeerClock, peerMachine, peerTree, type Sign } from './peer-brain.js';
import {
  type Contender,
  type Field,
  type Point,
  type Post,
  RULES,
  TICK_MS,
  TURN_TICKS,
  type Work,
} from './scenario.js';

const TURN_SECONDS = (TICK_MS * TURN_TICKS) / 1000;
const TREE_OPTIONS = { getDeltaTime: () => TURN_SECONDS };
const AWARE = 3;
const RENEW_MS = 1000;
const step = new Vector3();

class Guard extends GameEntity {
  private readonly vision = new Vision(this);
  private readonly memory = new MemorySystem(this);
  private readonly tree = new BehaviourTree(peerTree, this as never, TREE_OPTIONS);
  private readonly actor: Actor<typeof peerMachine>;
  private readonly lastKnown = new Vector3();
  private readonly goal = new Vector3();
  private mode = 'routine';
  private errand = '';
  private speed = 0;
  private awareness = 0;
  private level = 0;
  private reactMs = 0;
  private sensedMs = 0;
  private toldMs = 0;
  private told: Sign | undefined;
  heard: Point | undefined;

  constructor(
    private readonly post: Post,
    clock: ReturnType<typeof createPeerClock>,
    private readonly work: Work,
  ) {
    super();
    this.position.set(post.from.x, 0, post.from.z);
    this.vision.range = RULES.range;
    this.vision.fieldOfView = (RULES.halfAngle * Math.PI) / 90;
    this.actor = createActor(peerMachine, { clock }).start();
    this.actor.subscribe(({ value }) => {
      if (value === this.mode) return;
      this.mode = value;
      this.errand = '';
      this.speed = 0;
      work.modeChanges++;
    });
  }

  sense(players: readonly GameEntity[], nowMs: number): void {
    let gap = Number.POSITIVE_INFINITY;
    let wasSeen = false;
    for (const player of players) {
      // A cheap test of range first: Yuka's own brings the world matrix up to date.
      const squared = this.position.squaredDistanceTo(player.position);
      const visible = squared <= RULES.range * RULES.range && this.vision.visible(player.position);
      if (visible && !this.memory.hasRecord(player)) this.memory.createRecord(player);
      const record = this.memory.records.length > 0 ? this.memory.getRecord(player) : undefined;
      if (record === undefined) continue;
      if (visible && !record.visible) this.work.sightings++;
      wasSeen ||= record.visible;
      record.visible = visible;
      if (!visible) continue;
      record.timeLastSensed = nowMs;
      record.lastSensedPosition.copy(player.position);
      if (Math.sqrt(squared) < gap) this.lastKnown.copy(record.lastSensedPosition);
      gap = Math.min(gap, Math.sqrt(squared));
    }
    const isSign = gap <= RULES.range || this.heard !== undefined;
    if (isSign || wasSeen || this.awareness > 0) this.judge(gap, isSign, wasSeen, nowMs);
  }

  private judge(gap: number, isSign: boolean, wasSeen: boolean, nowMs: number): void {
    const isSeen = gap <= RULES.range;
    if (isSign && this.awareness === 0 && !wasSeen) this.reactMs = nowMs + RULES.reactionMs;
    if (isSign) this.sensedMs = nowMs;
    const strength = wasSeen && nowMs > this.reactMs ? 1 - (RULES.fallOff * gap) / RULES.range : 0;
    const gain = isSeen ? RULES.gainPerSecond * strength : -RULES.decayPerSecond;
    this.awareness =
      nowMs - this.sensedMs > RULES.memoryMs ? 0 : Math.min(1, Math.max(0, this.awareness + gain * TURN_SECONDS));
    if (this.heard !== undefined && this.awareness < RULES.alarmAwareness) {
      this.awareness = RULES.alarmAwareness;
      this.lastKnown.set(this.heard.x, 0, this.heard.z);
    }
    this.heard = undefined;
    if (nowMs < this.reactMs) return;
    while (this.level < AWARE && this.awareness >= (RULES.levels[this.level] as number)) this.level++;
    while (this.level > 0 && this.awareness < (RULES.levels[this.level - 1] as number) - RULES.hysteresis) this.level--;
    const unseen = this.told === undefined || this.told === 'suspected' ? 'suspected' : 'lost';
    const sign =
      this.level === 0 ? undefined : this.level < AWARE || !isSeen ? unseen : gap <= RULES.reach ? 'reached' : 'seen';
    const isRenewed = sign === unseen && isSign && nowMs - this.toldMs >= RENEW_MS;
    if (sign !== undefined && (sign !== this.told || isRenewed)) {
      this.actor.send({ type: sign === this.told ? 'renewed' : sign });
      this.toldMs = nowMs;
    }
    this.told = sign;
  }

  think(): void {
    this.tree.step();
  }

  move(): void {
    if (this.speed === 0) return;
    const left = step.subVectors(this.goal, this.position).length();
    if (left <= RULES.acceptRadius) this.speed = 0;
    else this.position.add(step.multiplyScalar((this.speed * TICK_MS) / 1000 / left));
  }

  private go(errand: string, { x, z }: Point, speed: number): State {
    if (this.errand !== errand) {
      this.errand = errand;
      this.speed = speed;
      this.lookAt(this.goal.set(x, 0, z));
    }
    if (this.speed > 0) return State.RUNNING;
    this.errand = '';
    return State.SUCCEEDED;
  }

  IsEngaged(): boolean {
    return this.mode === 'chasing' || this.mode === 'attacking';
  }
  IsAttacking(): boolean {
    return this.mode === 'attacking';
  }
  IsAlert(): boolean {
    return this.mode === 'investigating' || this.mode === 'searching';
  }
  IsCalm(): boolean {
    return this.mode === 'routine';
  }
  Chase(): State {
    if (this.goal.squaredDistanceTo(this.lastKnown) > RULES.followSlack * RULES.followSlack) this.errand = '';
    return this.go('chase', this.lastKnown, RULES.runSpeed);
  }
  Inspect(): State {
    return this.go('inspect', this.lastKnown, RULES.walkSpeed);
  }
  WalkOut(): State {
    return this.go('out', this.post.to, RULES.walkSpeed);
  }
  WalkBack(): State {
    return this.go('back', this.post.from, RULES.walkSpeed);
  }
}

export function peersContender({ posts, centre, players: playerCount, playerAt }: Field): Contender {
  const work = { sightings: 0, modeChanges: 0 };
  const clock = createPeerClock(TICK_MS);
  const guards = posts.map((post) => new Guard(post, clock, work));
  const players = Array.from({ length: playerCount }, () => new GameEntity());
  let tick = 0;
  return {
    work,
    tick() {
      for (const [index, player] of players.entries()) {
        const { x, z } = playerAt(index, tick);
        player.position.set(x, 0, z);
      }
      tick++;
      clock.advance();
      for (let index = tick % TURN_TICKS; index < guards.length; index += TURN_TICKS) {
        const guard = guards[index] as Guard;
        guard.sense(players, tick * TICK_MS);
        guard.think();
      }
      for (const guard of guards) guard.move();
    },
    alarm() {
      for (const guard of guards) guard.heard = centre;
    },
  };
}
