// What the player can do here, and where to go next.
import { offerFor } from '../game/actions.js';
import type { Game } from '../game/game.js';
import { along, gap, nearest, towards } from '../game/geometry.js';
import { itemsIn } from '../game/items.js';
import { TIMED } from '../game/rules.js';
import { line, placed, rgba, ring } from './brush.js';
import { letter, type Scene } from './scene.js';

/** Hiding places this near are outlined. */
const HINT_METRES = 9;

export function drawPointers(scene: Scene, game: Game, isHuman: boolean): void {
  const { brush, world, player, hero, pixel } = scene;
  const { position } = hero;
  if (player.overrides.length > 0) return;
  const timed = TIMED[player.state];
  if (timed && timed.ms > 500) {
    const share = Math.min(1, (world.timeMs - player.stateChangedAtMs) / timed.ms);
    ring(brush, '#7fe0d6', position.x, position.z, 0.58, 3 * pixel, player.state === 'Sprinting' ? 1 - share : share);
  }
  for (const spot of world.hidingSpots.list()) {
    const nearness = 1 - gap(spot.position, position) / HINT_METRES;
    if (nearness <= 0) continue;
    Object.assign(brush, { strokeStyle: rgba([127, 224, 214], 0.7 * nearness), lineWidth: 1.5 * pixel });
    brush.strokeRect(spot.position.x - 0.48, spot.position.z - 0.48, 0.96, 0.96);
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
