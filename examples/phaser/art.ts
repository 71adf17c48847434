import type * as Phaser from 'phaser';
import { TILE } from './levels.js';

const FRAME = 96;
/** Radians from straight ahead, for each frame of a swing. The first is at rest. */
const CLUB = [0.9, 1.3, 1.7, 1.9, 0.8, 0];

/** Draws every texture and defines every animation, once, so that the example needs no files. */
export function makeArt(scene: Phaser.Scene): void {
  if (scene.textures.exists('tiles')) return;
  const pen = scene.make.graphics({}, false);

  for (const [i, colour] of [0x2a2c35, 0x5b5f70, 0x1c3450, 0x2a2c35, 0x2a2c35].entries())
    pen.fillStyle(colour).fillRect(i * TILE, 0, TILE - 1, TILE - 1);
  pen
    .fillStyle(0x9a9aa6)
    .fillRect(3 * TILE + 14, 5, 4, 22)
    .fillRect(3 * TILE + 8, 11, 16, 4);
  for (let step = 0; step < 4; step++) pen.fillStyle(0x8fd19e).fillRect(4 * TILE + 4, 4 + step * 6, 24 - step * 5, 4);
  pen.generateTexture('tiles', 5 * TILE, TILE).clear();

  for (const [i, angle] of CLUB.entries()) {
    const [x, y, reach] = [(i + 0.5) * FRAME, FRAME / 2, i === 0 ? 18 : 40];
    pen.lineStyle(4, 0xbbbbbb).lineBetween(x, y, x + reach * Math.cos(angle), y + reach * Math.sin(angle));
    pen
      .fillStyle(0xffffff)
      .fillCircle(x, y, 10)
      .fillStyle(0x222222)
      .fillCircle(x + 6, y, 3);
  }
  pen.generateTexture('figure', CLUB.length * FRAME, FRAME).clear();
  for (const i of CLUB.keys()) scene.textures.get('figure').add(i, 0, i * FRAME, 0, FRAME, FRAME);

  pen.fillStyle(0xe8f0ff).fillCircle(24, 22, 20).fillRect(4, 22, 40, 30);
  pen.fillStyle(0x000000).fillCircle(16, 20, 5).fillCircle(32, 20, 5).fillEllipse(24, 38, 10, 16);
  pen.generateTexture('ghost', 48, 52).destroy();

  const frames = scene.anims.generateFrameNumbers('figure', { start: 1, end: CLUB.length - 1 });
  scene.anims.create({ key: 'attack', frames, duration: 600 });
}
