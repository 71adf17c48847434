// Worlds of nothing but stock content, with players who keep them stirred.
import { type BuiltInHost, createWorld, type Vec3, type World } from 'gloam';
import { createGridHost } from 'gloam/grid';
import { type Random, randomFrom, seedRandom } from '../../core/random.js';
import { playableRegion } from '../../engine/space/grid/playable-region.js';
import { roomsLevel } from '../paths/maps.js';

export interface Game {
  readonly world: World;
  /** The players' commands, and a tick. */
  tick(): void;
}

const STANCES = ['Sprinting', 'Jogging', 'Walking', 'Crouching'] as const;
/** Each player sets off anew once in this many ticks, and one time in four fires a gun. */
const TURN_TICKS = 250;

function withPlayers(world: World, count: number, random: Random, somewhere: () => Vec3): Game {
  const players = Array.from({ length: count }, (_, index) => world.addPlayer(`p${index}`, { position: somewhere() }));
  for (const player of players) player.setOverlay('Pistol');
  return {
    world,
    tick() {
      for (const [index, player] of players.entries()) {
        if ((world.tick + index * 60) % TURN_TICKS !== 0) continue;
        if (player.isDead) {
          player.respawn();
          player.place(somewhere());
        }
        if (random.chance(0.25) && player.request('FiringFirearm').permitted) player.complete('FiringFirearm');
        player.setStance(random.pick(STANCES) ?? 'Walking');
        player.moveTo(somewhere());
      }
      world.step(1);
    },
  };
}

export const gameLevel = (side: number) => roomsLevel(side, randomFrom(seedRandom(1, 'level')));

interface LevelOptions {
  readonly seed?: number;
  /** It must have the walls of `gameLevel`, which are those of seed 1. */
  readonly host?: BuiltInHost;
}

/** Three guards to every two civilians, in rooms. One guard in three has a route across the whole level. */
export function levelGame(agents: number, side: number, players: number, { seed = 1, host }: LevelOptions = {}): Game {
  const random = randomFrom(seedRandom(seed, 'level'));
  const level = roomsLevel(side, random);
  const cells = playableRegion(level);
  function somewhere(): Vec3 {
    const { x, z } = random.pick(cells) ?? { x: 0, z: 0 };
    return { x: x + 0.5, y: 0, z: z + 0.5 };
  }
  const world = createWorld({ seed, host: host ?? createGridHost(level) });
  for (let index = 0; index < agents; index++) {
    const route = index % 5 === 0 ? `route-${index}` : undefined;
    if (route) world.routes.add({ id: route, points: [somewhere(), somewhere(), somewhere()], loop: true });
    world.spawn(index % 5 < 3 ? 'guard' : 'civilian', { position: somewhere(), ...(route && { route }) });
  }
  return withPlayers(world, players, random, somewhere);
}

/** Stock guards on 200 m by 200 m of open ground, who keep apart, shout for each other and fight. */
export function fieldGame(guards: number): Game {
  const random = randomFrom(seedRandom(1, 'field'));
  const somewhere = () => ({ x: random.between(0, 200), y: 0, z: random.between(0, 200) });
  const world = createWorld({ seed: 1 });
  for (let index = 0; index < guards; index++) world.spawn('guard', { position: somewhere() });
  return withPlayers(world, 4, random, somewhere);
}
