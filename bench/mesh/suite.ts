import type { Level } from 'gloam/grid';
import { createMeshHost, findPath, loadBakedLevel, type MeshLevel, readGltfLevel, saveBakedLevel } from 'gloam/mesh';
import { type Block, glbOf, gltfOf, type Part } from '../../scripts/keep/glb.js';
import { KEEP } from '../../scripts/keep/plan.js';
import { gameLevel, levelGame } from '../game/worlds.js';
import { cpuMs, mean, timeMs } from '../measure.js';
import { racePaths } from './paths.js';

const AGENTS = 200;
const SIDE = 96;
const PLAYERS = 4;
const ROUND_TICKS = 50;

/** A grid's floor, with a wall 3 m high on each run of solid cells. */
function extruded({ rows, width, height }: Level): Part[] {
  const floor: Block = [
    [0, -0.2, 0],
    [width, 0, height],
  ];
  const walls = rows.flatMap((row, z) =>
    [...row.matchAll(/#+/g)].map(
      ({ 0: run, index: x }): Block => [
        [x, 0, z],
        [x + run.length, 3, z + 1],
      ],
    ),
  );
  const z = rows.findIndex((row) => row.includes('...'));
  return [
    { name: 'Level', blocks: [floor, ...walls] },
    { name: 'Player', translation: [(rows[z] ?? '').indexOf('...') + 1.5, 0, z + 0.5] },
  ];
}

async function bakeAndLoad(parts: readonly Part[]) {
  const file = glbOf(gltfOf(parts));
  const start = cpuMs();
  const baked = saveBakedLevel(await readGltfLevel('level.glb', { read: () => file }));
  const bakeMs = cpuMs() - start;
  let level!: MeshLevel;
  // A first query is part of loading, since it builds the indexes.
  const loadMs = timeMs(() => {
    level = loadBakedLevel(baked);
    findPath(level, level.bounds.min, level.bounds.max);
  });
  return { level, times: { bakeMs, loadMs, loadOverBake: loadMs / bakeMs } };
}

/** The same stock game between the same walls, on each host in turn. */
function raceAgents(level: MeshLevel, warmTicks: number, rounds: number) {
  const games = [levelGame(AGENTS, SIDE, PLAYERS, { host: createMeshHost(level) }), levelGame(AGENTS, SIDE, PLAYERS)];
  const play = (ticks: number) =>
    games.map((game) =>
      timeMs(() => {
        for (let tick = 0; tick < ticks; tick++) game.tick();
      }),
    );
  play(warmTicks);
  const times = Array.from({ length: rounds }, () => play(ROUND_TICKS));
  const [meshUs = 0, gridUs = 0] = games.map(
    (_, i) => (1000 * mean(times.map((round) => round[i] ?? 0))) / ROUND_TICKS / AGENTS,
  );
  return { meshUs, gridUs, overGrid: meshUs / gridUs };
}

export async function benchMesh({ quick = false } = {}) {
  const keep = await bakeAndLoad(KEEP);
  const rooms = await bakeAndLoad(extruded(gameLevel(SIDE)));
  const rounds = quick ? 15 : 60;
  return {
    loading: { keep: keep.times, rooms: rooms.times },
    path: { keep: await racePaths(keep.level, rounds), rooms: await racePaths(rooms.level, rounds) },
    agent: { tick: raceAgents(rooms.level, quick ? 500 : 1500, rounds) },
  };
}
