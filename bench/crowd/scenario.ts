// The one story that all three contenders play: guards pace between two points of an open field, and four players run
// through them. A guard that notices a player investigates, chases, loses them, searches and goes back.
import { randomFrom, seedRandom } from '../../core/random.js';

export const TICK_MS = 20;
/** Sensing and thinking run at 10 Hz, each tick taking a fifth of the guards. */
export const TURN_TICKS = 5;

export const RULES = {
  range: 15,
  halfAngle: 45,
  /** Sight's strength at its far end has fallen by this share. */
  fallOff: 0.85,
  gainPerSecond: 2,
  decayPerSecond: 0.04,
  reactionMs: 250,
  /** Suspicious, Alerted and Aware, each left this far below where it is entered. */
  levels: [0.2, 0.6, 1],
  hysteresis: 0.15,
  memoryMs: 20_000,
  alarmAwareness: 0.8,
  reach: 1.5,
  /** The controller's timeout, for investigating and searching alike. */
  giveUpMs: 8000,
  walkSpeed: 1.4,
  runSpeed: 3,
  acceptRadius: 0.4,
  /** A chased place must shift this far before the move is ordered again. */
  followSlack: 0.75,
  pauseMs: 1500,
} as const;

export interface Point {
  x: number;
  z: number;
}

export interface Post {
  readonly from: Point;
  readonly to: Point;
}

export interface Field {
  readonly posts: readonly Post[];
  readonly centre: Point;
  readonly players: number;
  playerAt(player: number, tick: number): Point;
}

export interface Work {
  sightings: number;
  modeChanges: number;
}

export interface Contender {
  readonly work: Work;
  tick(): void;
  /** Every guard hears a noise at the centre of the field. */
  alarm(): void;
}

const PLAYER_SPEED = 4;
const PATROL_METRES = 12;

/** 10,000 guards fill 200 m by 200 m, and any other number has the same density. */
export function createField(guards: number, players = 4): Field {
  const side = 200 * Math.sqrt(guards / 10_000);
  const random = randomFrom(seedRandom(1, 'field'));
  const posts = Array.from({ length: guards }, () => {
    const from = { x: random.between(0, side), z: random.between(0, side) };
    const angle = random.between(0, 2 * Math.PI);
    return { from, to: { x: from.x + PATROL_METRES * Math.cos(angle), z: from.z + PATROL_METRES * Math.sin(angle) } };
  });
  const across = Math.ceil(Math.sqrt(players));
  const plot = side / across;
  const radius = (2 * plot) / 5;
  return {
    posts,
    centre: { x: side / 2, z: side / 2 },
    players,
    // Each runs round a circle in a plot of its own.
    playerAt(player, tick) {
      const angle = player + (PLAYER_SPEED * tick * TICK_MS) / 1000 / radius;
      return {
        x: plot * ((player % across) + 0.5) + radius * Math.cos(angle),
        z: plot * (Math.floor(player / across) + 0.5) + radius * Math.sin(angle),
      };
    },
  };
}
