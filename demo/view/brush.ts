import type { Vec3 } from 'gloam';

export type Brush = CanvasRenderingContext2D;
/** Red, green and blue, from 0 to 255. */
export type Rgb = readonly [number, number, number];

export const TURN = 2 * Math.PI;

export const rgba = ([red, green, blue]: Rgb, alpha = 1, brightness = 1): string =>
  `rgb(${(red * brightness) | 0} ${(green * brightness) | 0} ${(blue * brightness) | 0} / ${alpha.toFixed(3)})`;

/** From 0 to 1, and always the same for the same numbers. */
export function speckle(x: number, z: number, salt = 0): number {
  const wave = Math.sin(x * 127.1 + z * 311.7 + salt * 74.7) * 43_758.5453;
  return wave - Math.floor(wave);
}

export function newBrush(width: number, height: number): Brush {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d') as Brush;
}

export function box(brush: Brush, colour: string, x: number, z: number, width: number, depth: number, round = 0): void {
  brush.fillStyle = colour;
  if (round === 0) brush.fillRect(x, z, width, depth);
  else {
    brush.beginPath();
    brush.roundRect(x, z, width, depth, round);
    brush.fill();
  }
}

export function oval(
  brush: Brush,
  colour: string | CanvasGradient,
  x: number,
  z: number,
  across: number,
  down = across,
): void {
  brush.fillStyle = colour;
  brush.beginPath();
  brush.ellipse(x, z, across, down, 0, 0, TURN);
  brush.fill();
}

export function ring(
  brush: Brush,
  colour: string,
  x: number,
  z: number,
  radius: number,
  width: number,
  share = 1,
): void {
  Object.assign(brush, { strokeStyle: colour, lineWidth: width });
  brush.beginPath();
  brush.arc(x, z, radius, -TURN / 4, TURN * (share - 0.25));
  brush.stroke();
}

/** Through the points x, z, x, z and so on. */
export function line(brush: Brush, colour: string, width: number, ...points: number[]): void {
  Object.assign(brush, { strokeStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' });
  brush.beginPath();
  for (let i = 0; i < points.length; i += 2) brush.lineTo(points[i] as number, points[i + 1] as number);
  brush.stroke();
}

export function falloff(brush: Brush, { x, z }: Vec3, radius: number, colour: Rgb, alpha: number): CanvasGradient {
  const gradient = brush.createRadialGradient(x, z, 0, x, z, radius);
  for (const [stop, share] of [1, 0.88, 0.6, 0.26, 0].entries())
    gradient.addColorStop(stop / 4, rgba(colour, Math.min(1, alpha * share)));
  return gradient;
}

export function glow(brush: Brush, position: Vec3, radius: number, colour: Rgb, alpha: number): void {
  const { x, z } = position;
  const gradient = brush.createRadialGradient(x, z, 0, x, z, radius);
  for (const [stop, share] of [1, 0.42, 0.16, 0.05, 0].entries())
    gradient.addColorStop(stop / 4, rgba(colour, alpha * share));
  oval(brush, gradient, x, z, radius);
}

/** Draws with the origin at `position` and the x axis along `heading`. */
export function placed(brush: Brush, { x, z }: Vec3, heading: number, draw: () => void): void {
  brush.save();
  brush.translate(x, z);
  brush.rotate(heading);
  draw();
  brush.restore();
}
