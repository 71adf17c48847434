// Floors and walls, one cell at a time, in cell widths.
import { type Brush, box, line, oval, type Rgb, rgba, speckle } from './brush.js';

type Painter = (brush: Brush, x: number, z: number, colour: Rgb) => void;

const planks: Painter = (brush, x, z, colour) => {
  box(brush, rgba(colour, 1, 0.5), x, z, 1, 1);
  for (let row = 0; row < 4; row++) {
    const run = x + Math.floor(speckle(z, row) * 3);
    const joint = run % 3 === 0 ? 0.03 : 0;
    const shade = 0.84 + 0.26 * speckle(Math.floor(run / 3), z, row);
    box(brush, rgba(colour, 1, shade), x + joint, z + row / 4, 1 - joint, 0.228);
    box(brush, '#0000000f', x, z + row / 4 + 0.18 * speckle(x, z, row), 1, 0.025);
  }
};

const marble: Painter = (brush, x, z, colour) => {
  box(brush, rgba(colour, 1, ((x + z) % 2 ? 0.52 : 0.95) + 0.07 * speckle(x, z)), x, z, 1, 1);
  line(brush, '#ffffff14', 0.02, x + speckle(x, z, 1), z, x + speckle(x, z, 2), z + 0.5, x + speckle(x, z, 3), z + 1);
};

const laid =
  (count: number, joint: number, round: number): Painter =>
  (brush, x, z, colour) => {
    box(brush, rgba(colour, 1, 0.56), x, z, 1, 1);
    const size = 1 / count;
    for (let i = 0; i < count * count; i++) {
      const [left, top] = [x + (i % count) * size, z + Math.floor(i / count) * size];
      box(
        brush,
        rgba(colour, 1, 0.8 + 0.26 * speckle(x, z, i)),
        left + joint,
        top + joint,
        size - 2 * joint,
        size - 2 * joint,
        round,
      );
    }
    if (speckle(x, z, 20) > 0.88)
      line(brush, '#00000050', 0.02, x + 0.1, z + 0.3, x + 0.4, z + 0.42, x + 0.55, z + 0.8);
  };

const grass: Painter = (brush, x, z, colour) => {
  box(brush, rgba(colour, 1, 0.9 + 0.06 * speckle(x, z)), x, z, 1, 1);
  for (let i = 0; i < 14; i++) {
    const [left, top] = [x + 0.9 * speckle(x, z, i), z + 0.15 + 0.8 * speckle(z, x, i)];
    line(brush, rgba(colour, 1, i % 2 ? 1.25 : 0.68), 0.03, left, top, left + 0.05, top - 0.12);
  }
};

export const FLOORS = {
  planks,
  marble,
  grass,
  flags: laid(2, 0.018, 0.05),
  tiles: laid(3, 0.012, 0),
  cobbles: laid(3, 0.022, 0.1),
};

export interface Finish {
  readonly floor: keyof typeof FLOORS;
  readonly colour: Rgb;
  /** Without it the walls are bare stone. */
  readonly paper?: Rgb;
}

export const STONE: Finish = { floor: 'flags', colour: [146, 142, 138] };

/** How much of a wall's cell is its south face. */
const FACE = 0.68;

export function paintWallFace(brush: Brush, x: number, z: number, { paper }: Finish): void {
  const top = z + 1 - FACE;
  if (paper === undefined) {
    box(brush, '#3c3a3c', x, top, 1, FACE);
    for (let i = 0; i < 9; i++) {
      const row = Math.floor(i / 3);
      const left = Math.max(0, (i % 3) / 2 - (row % 2) / 4);
      const width = Math.min(1, (i % 3) / 2 - (row % 2) / 4 + 0.48) - left;
      if (width > 0)
        box(
          brush,
          rgba([122, 117, 114], 1, 0.75 + 0.3 * speckle(x, z, i)),
          x + left,
          top + (row * FACE) / 3,
          width,
          FACE / 3 - 0.025,
        );
    }
  } else {
    box(brush, rgba(paper), x, top, 1, FACE);
    for (let i = 0; i < 4; i++) box(brush, rgba(paper, 1, 0.82), x + i / 4, top, 0.1, FACE);
    box(brush, '#4d3322', x, z + 0.8, 1, 0.2);
    box(brush, '#7a5536', x, z + 0.78, 1, 0.035);
    if (x % 3 === 1 && speckle(x, z, 4) > 0.3) {
      box(brush, '#c29a48', x + 0.28, top + 0.07, 0.44, 0.36);
      box(brush, '#22201f', x + 0.32, top + 0.11, 0.36, 0.28);
      oval(brush, '#c9b7a0', x + 0.5, top + 0.22, 0.055, 0.07);
      box(brush, '#54383a', x + 0.39, top + 0.3, 0.22, 0.09, 0.04);
    }
  }
  box(brush, '#00000055', x, top, 1, 0.05);
}
