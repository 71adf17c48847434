import type { BodyInfo } from 'gloam';
import { createPlane, createTileQueries, createWalker } from 'gloam/host';
import type * as Phaser from 'phaser';
import { TILE, TILES } from './levels.js';

export type Sprite = Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;
export type PhaserHost = ReturnType<typeof createPhaserHost>;

export const plane = createPlane({ pixelsPerMetre: TILE });

/** Gloam's port to one level. Phaser moves the sprites, and stops them at the walls. */
export function createPhaserHost(scene: Phaser.Scene, layer: Phaser.Tilemaps.TilemapLayer) {
  const sprites = new Map<string, Sprite>();
  const agents = new Map<string, Sprite>();
  const colliding = scene.physics.add.group();
  scene.physics.add.collider(colliding, layer);

  const tiles = createTileQueries({
    width: layer.tilemap.width,
    height: layer.tilemap.height,
    isSolid: (column, row) => layer.getTileAt(column, row)?.collides,
    isOpaque: (column, row) => layer.getTileAt(column, row)?.index === TILES.indexOf('#'),
  });

  function pose(id: string) {
    const sprite = sprites.get(id);
    return sprite && { position: plane.toMetres(sprite), facing: plane.toFacing(sprite.rotation) };
  }
  const walker = createWalker({ pose, findPath: tiles.findPath, reachablePoint: tiles.reachablePoint });

  // Every sprite is made here, so a spawn, a load and a change of level all take one path.
  function add({ id, kind, position, facing }: BodyInfo): void {
    const { x, y } = plane.toPixels(position);
    const sprite: Sprite = colliding.create(x, y, 'figure', 0);
    sprite.setBodySize(15, 15).setRotation(plane.toRotation(facing)).setDepth(1);
    sprites.set(id, sprite);
    if (kind === 'agent') agents.set(id, sprite);
  }

  function remove(id: string): void {
    sprites.get(id)?.destroy();
    sprites.delete(id);
    agents.delete(id);
    walker.remove(id);
  }

  return {
    ...tiles,
    ...walker,
    pose,
    add,
    remove,
    sprite: (id: string) => sprites.get(id) as Sprite,
    /** Call once a frame. */
    steerAgents(elapsedMs: number): void {
      for (const [id, sprite] of agents) {
        const steering = walker.steer(id, elapsedMs);
        if (!steering) continue;
        const { x, y } = plane.toPixels(steering.velocity);
        sprite.setVelocity(x, y).setRotation(plane.toRotation(steering.facing));
      }
    },
  };
}
