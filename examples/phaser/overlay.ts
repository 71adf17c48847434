import type { Agent, World } from 'gloam';
import type * as Phaser from 'phaser';
import { type PhaserHost, plane } from './host.js';
import { PLAYER } from './progress.js';

const TINTS: Record<string, number> = { calm: 0x7fb08a, alert: 0xe6b450, engaged: 0xe5605a, afraid: 0xb58ae6 };
const FONT = { fontFamily: 'sans-serif', fontSize: 15, color: '#e4e2dc' };

/** Draws what Gloam knows from its state alone, so nothing needs restoring after a load. */
export function createOverlay(scene: Phaser.Scene, world: World, host: PhaserHost) {
  const pen = scene.add.graphics();
  const ghost = scene.add.image(0, 0, 'ghost').setDepth(2);
  const status = scene.add.text(8, 456, '', FONT);

  function drawGuard({ id, group, position, sight, awarenessAmount, isDead }: Agent): void {
    const tint = TINTS[group] ?? 0x555555;
    const { x, y, rotation } = host.sprite(id).setTint(tint);
    if (isDead) return;
    pen.fillStyle(tint, 0.14).beginPath().moveTo(x, y);
    for (let degrees = -sight.halfAngle; degrees <= sight.halfAngle; degrees += 3) {
      const way = plane.toFacing(rotation + (degrees * Math.PI) / 180);
      const along = (metres: number) => ({ x: position.x + way.x * metres, y: 0, z: position.z + way.z * metres });
      let metres = 0;
      while (metres < sight.range && host.lineOfSight(position, along(metres + 0.2))) metres += 0.2;
      const edge = plane.toPixels(along(metres));
      pen.lineTo(edge.x, edge.y);
    }
    pen
      .fillPath()
      .fillStyle(tint)
      .fillRect(x - 12, y - 20, 24 * awarenessAmount, 3);
  }

  return function draw(title: string): void {
    pen.clear();
    for (const { position, intensity } of world.director.lights) {
      const { x, y } = plane.toPixels(position);
      for (const metres of [0.7, 1.4, 2.1])
        pen.fillStyle(0xf5d98a, 0.08 * intensity).fillCircle(x, y, plane.toPixels(metres));
      pen.fillStyle(intensity > 0 ? 0xf5d98a : 0x6b6550).fillCircle(x, y, 4);
    }
    world.agents.forEach(drawGuard);

    const { cues } = world.director;
    const haunting = cues.find(({ kind }) => kind === 'ghost');
    ghost.setVisible(haunting !== undefined);
    if (haunting) ghost.copyPosition(plane.toPixels(haunting.position)).setAlpha(haunting.intensity);
    // The game has no art or sound for the other cues, so they become captions.
    const captions = cues.filter((cue) => cue !== haunting).map(({ kind }) => `[${kind}]`);
    status.setText([title, world.player(PLAYER).state, ...captions].join('     '));
  };
}
