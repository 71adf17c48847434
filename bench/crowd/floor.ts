// The floor: the same story in typed arrays and switches, with nothing that could be saved, explained or changed.
import { type Contender, type Field, RULES, TICK_MS, TURN_TICKS } from './scenario.js';

enum Mode {
  Routine,
  Investigating,
  Searching,
  Chasing,
  Attacking,
}

const { range, fallOff, gainPerSecond, decayPerSecond, reactionMs, levels, hysteresis, reach, pauseMs } = RULES;
const TURN_SECONDS = (TICK_MS * TURN_TICKS) / 1000;
const COSINE = Math.cos((RULES.halfAngle * Math.PI) / 180);
const AWARE = 3;

export function floorContender({ posts, centre, players, playerAt }: Field): Contender {
  const count = posts.length;
  const floats = (value: (at: number) => number = () => 0) =>
    Float64Array.from({ length: count }, (_, at) => value(at));
  const bytes = () => new Uint8Array(count);
  const [fromX, fromZ] = [floats((at) => posts[at]!.from.x), floats((at) => posts[at]!.from.z)];
  const [toX, toZ] = [floats((at) => posts[at]!.to.x), floats((at) => posts[at]!.to.z)];
  const [x, z, facingX, facingZ, goalX, goalZ, speed] = [
    fromX.slice(),
    fromZ.slice(),
    floats(),
    floats(),
    floats(),
    floats(),
    floats(),
  ];
  const [awareness, reactMs, sensedMs, lastX, lastZ, giveUpMs, waitMs] = [
    floats(),
    floats(),
    floats(),
    floats(),
    floats(),
    floats(),
    floats(),
  ];
  const [seen, level, mode, step, heard] = [bytes(), bytes(), bytes(), bytes(), bytes()];
  const [playerX, playerZ] = [new Float64Array(players), new Float64Array(players)];
  const work = { sightings: 0, modeChanges: 0 };
  let tick = 0;

  function go(i: number, gx: number, gz: number, pace: number): void {
    goalX[i] = gx;
    goalZ[i] = gz;
    speed[i] = pace;
    step[i]!++;
  }

  function enter(i: number, next: Mode, nowMs: number): void {
    giveUpMs[i] = nowMs + RULES.giveUpMs;
    if (mode[i] === next) return;
    mode[i] = next;
    step[i] = 0;
    speed[i] = 0;
    work.modeChanges++;
  }

  function sense(i: number, nowMs: number): void {
    let mask = 0;
    let strongest = 0;
    let gap = 0;
    for (let player = 0; player < players; player++) {
      const dx = playerX[player]! - x[i]!;
      const dz = playerZ[player]! - z[i]!;
      const squared = dx * dx + dz * dz;
      if (squared > range * range) continue;
      const distance = Math.sqrt(squared);
      if (dx * facingX[i]! + dz * facingZ[i]! < COSINE * distance) continue;
      mask |= 1 << player;
      if ((seen[i]! & (1 << player)) === 0) work.sightings++;
      const strength = 1 - (fallOff * distance) / range;
      if (strength < strongest) continue;
      strongest = strength;
      gap = distance;
      lastX[i] = playerX[player]!;
      lastZ[i] = playerZ[player]!;
    }
    const isSign = mask !== 0 || heard[i] === 1;
    if (!isSign && awareness[i] === 0 && seen[i] === 0) return;
    if (isSign && awareness[i] === 0 && seen[i] === 0) reactMs[i] = nowMs + reactionMs;
    if (isSign) sensedMs[i] = nowMs;
    const gain = mask === 0 ? -decayPerSecond : nowMs > reactMs[i]! && seen[i] !== 0 ? gainPerSecond * strongest : 0;
    let amount =
      nowMs - sensedMs[i]! > RULES.memoryMs ? 0 : Math.min(1, Math.max(0, awareness[i]! + gain * TURN_SECONDS));
    if (heard[i] === 1 && amount < RULES.alarmAwareness) {
      amount = RULES.alarmAwareness;
      lastX[i] = centre.x;
      lastZ[i] = centre.z;
    }
    awareness[i] = amount;
    seen[i] = mask;
    heard[i] = 0;
    if (nowMs < reactMs[i]!) return;
    const had = level[i]!;
    let now = had;
    while (now < AWARE && amount >= levels[now]!) now++;
    while (now > 0 && amount < levels[now - 1]! - hysteresis) now--;
    level[i] = now;
    if (now === AWARE && mask !== 0) enter(i, gap <= reach ? Mode.Attacking : Mode.Chasing, nowMs);
    else if (mode[i]! >= Mode.Chasing) enter(i, Mode.Searching, nowMs);
    else if (now > 0 && (had === 0 || isSign))
      enter(i, mode[i] === Mode.Searching ? Mode.Searching : Mode.Investigating, nowMs);
  }

  function think(i: number, nowMs: number): void {
    if ((mode[i] === Mode.Investigating || mode[i] === Mode.Searching) && nowMs >= giveUpMs[i]!)
      enter(i, Mode.Routine, nowMs);
    if (mode[i] === Mode.Attacking) return;
    if (mode[i] === Mode.Chasing) {
      const dx = lastX[i]! - goalX[i]!;
      const dz = lastZ[i]! - goalZ[i]!;
      if (speed[i] === 0 || dx * dx + dz * dz > RULES.followSlack * RULES.followSlack)
        go(i, lastX[i]!, lastZ[i]!, RULES.runSpeed);
      return;
    }
    if (speed[i]! > 0) return;
    switch (step[i]! & 3) {
      case 1:
      case 3:
        waitMs[i] = nowMs + pauseMs;
        step[i]!++;
        break;
      default:
        if (step[i] !== 0 && nowMs < waitMs[i]!) break;
        if (mode[i] !== Mode.Routine) go(i, lastX[i]!, lastZ[i]!, RULES.walkSpeed);
        else if ((step[i]! & 3) === 0) go(i, toX[i]!, toZ[i]!, RULES.walkSpeed);
        else go(i, fromX[i]!, fromZ[i]!, RULES.walkSpeed);
    }
  }

  function move(): void {
    for (let i = 0; i < count; i++) {
      if (speed[i] === 0) continue;
      const dx = goalX[i]! - x[i]!;
      const dz = goalZ[i]! - z[i]!;
      const left = Math.sqrt(dx * dx + dz * dz);
      if (left <= RULES.acceptRadius) {
        speed[i] = 0;
        continue;
      }
      const stride = (speed[i]! * TICK_MS) / 1000;
      facingX[i] = dx / left;
      facingZ[i] = dz / left;
      x[i]! += facingX[i]! * stride;
      z[i]! += facingZ[i]! * stride;
    }
  }

  return {
    work,
    tick() {
      for (let player = 0; player < players; player++)
        ({ x: playerX[player], z: playerZ[player] } = playerAt(player, tick));
      tick++;
      for (let i = tick % TURN_TICKS; i < count; i += TURN_TICKS) {
        sense(i, tick * TICK_MS);
        think(i, tick * TICK_MS);
      }
      move();
    },
    alarm: () => void heard.fill(1),
  };
}
