import type * as Phaser from 'phaser';

export const TILE = 32;

/** # wall, ~ water, P start, G guard, L lamp, + grave, > stairs. */
export const LEVELS = [
  {
    name: 'The cloister',
    rows: [
      '########################',
      '#......#...............#',
      '#.P....#...........L...#',
      '#......#....####.......#',
      '#......#....####...G...#',
      '#...L.......####.......#',
      '#...........####.......#',
      '#......#...............#',
      '#......#...............#',
      '###..###########...#####',
      '#......~~~~~~~~~.......#',
      '#......~~~~~~~~~...L...#',
      '#.>....~~~~~~~~~.......#',
      '########################',
    ],
  },
  {
    name: 'The crypt',
    rows: [
      '########################',
      '#.....#..........#.....#',
      '#.....#....G.....#..>..#',
      '#.....#..........#.....#',
      '#..L.....##..##....L...#',
      '#........##..##........#',
      '###..##..........##..###',
      '#.....#.....L....#.....#',
      '#.....#..........#.....#',
      '#.....#..##..##..#..G..#',
      '#.....#..##..##..#.....#',
      '#.P.+.#..........#.....#',
      '#.....#................#',
      '########################',
    ],
  },
] as const;

export type Level = (typeof LEVELS)[number];

/** The tileset, in order. Any other mark stands on plain floor. */
export const TILES = ['.', '#', '~', '+', '>'];

export function buildLayer(scene: Phaser.Scene, { rows }: Level): Phaser.Tilemaps.TilemapLayer {
  const data = rows.map((row) => [...row].map((mark) => Math.max(0, TILES.indexOf(mark))));
  const map = scene.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
  const layer = map.createLayer(0, map.addTilesetImage('tiles') ?? []) as Phaser.Tilemaps.TilemapLayer;
  layer.setCollision([TILES.indexOf('#'), TILES.indexOf('~')]);
  return layer;
}

/** The centre, in pixels, of each tile with this mark. */
export function placesOf({ rows }: Level, mark: string): { x: number; y: number }[] {
  return rows.flatMap((row, y) =>
    [...row].flatMap((found, x) => (found === mark ? { x: (x + 0.5) * TILE, y: (y + 0.5) * TILE } : [])),
  );
}
