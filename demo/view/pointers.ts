// What the player can do here, and where to go next.
import { offerFor } from '../game/actions.js';
import type { Game } from '../game/game.js';
import { along, gap, nearest, towards } from '../game/geometry.js';
import { itemsIn } from '../game/items.js';
import { TIMED } from '../game/rules.js';
import { line, placed, ring } from './brush.js';
import { letter, type Scene } from './scene.js';

export function drawPointers(scene: Scene, game: Game, isHuman: boolean): void {
  const { brush, world, player, hero, pixel } = scene;
  const { position } = hero;
  if (player.overrides.length > 0) return;
  const timed = TIMED[player.state];
  if (timed && timed.ms > 500) {
    const share = Math.min(1, (world.timeMs - player.stateChangedAtMs) / timed.ms);
    ring(brush, '#7fe0d6', position.x, position.z, 0.58, 3 * pixel, player.state === 'Sprinting' ? 1 - share : share);
  }
  const items = itemsIn(world);
  const goal =
    nearest(
      items.filter(({ kind }) => kind === 'seal'),
      position,
    ) ?? items.find(({ kind }) => kind === 'exit');
  const way = goal && gap(goal.position, position) > 3 && towards(position, goal.position);
  if (way)
    placed(brush, along(position, way, Math.max(1, 14 * pixel)), Math.atan2(way.z, way.x), () =>
      line(brush, '#f4cd6ac0', 2 * pixel, -3 * pixel, -5 * pixel, 3 * pixel, 0, -3 * pixel, 5 * pixel),
    );
  const offer = isHuman && player.group !== 'menu' ? offerFor(game) : undefined;
  if (offer)
    letter(scene, `E  ${offer.label}`, offer.position.x, offer.position.z - 0.6 - 10 * pixel, {
      colour: '#17130a',
      size: 12,
      plate: '#f0d9a0',
    });
}
