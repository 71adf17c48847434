import { GloamError, type World } from 'gloam';
import * as Phaser from 'phaser';
import { makeArt } from './art.js';
import { hurt, playCues, swingClub } from './combat.js';
import { createPhaserHost, type PhaserHost } from './host.js';
import { lightLamp, snuffLamp } from './lamps.js';
import { buildLayer, LEVELS, TILES } from './levels.js';
import { type Origin, openLevel } from './open-level.js';
import { createOverlay } from './overlay.js';
import { healthOf, newProgress, PLAYER, type Progress, readSlot, writeSlot } from './progress.js';

/** Pixels a second. */
const SPEEDS = { Idle: 0, Crouching: 55, Walking: 110 };

export class PlayScene extends Phaser.Scene {
  world!: World;
  progress!: Progress;
  host!: PhaserHost;
  private layer!: Phaser.Tilemaps.TilemapLayer;
  private cursors!: Phaser.Types.Input.Keyboard.CursorKeys;
  private draw!: (title: string) => void;
  private notice = '';

  create({ progress = newProgress(), ...origin }: Origin & { progress?: Progress }): void {
    makeArt(this);
    const level = LEVELS[progress.level] ?? LEVELS[0];
    this.progress = progress;
    this.layer = buildLayer(this, level);
    this.host = createPhaserHost(this, this.layer);
    try {
      this.world = openLevel(level, this.host, origin);
    } catch (error) {
      if (!(origin.save && error instanceof GloamError)) throw error;
      this.notice = error.message;
      this.scene.restart({});
      return;
    }
    const { world, host } = this;
    // A swing that was saved has no animation left to end it.
    world.player(PLAYER).complete('SwingMelee');
    this.draw = createOverlay(this, world, host);

    const listeners = [
      world.on(
        'attack.struck',
        ({ agent, target, hit, damage }) => hit && hurt(world, progress, target, damage, agent),
      ),
      world.on('game.lampReached', ({ agent }) => lightLamp(world, String(agent))),
    ];
    this.events.once(Phaser.Scenes.Events.SHUTDOWN, () => {
      for (const stopListening of listeners) stopListening();
    });

    const keyboard = this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin;
    this.cursors = keyboard.createCursorKeys();
    keyboard.on('keydown-SPACE', () => swingClub(world, progress, host));
    keyboard.on('keydown-E', () => snuffLamp(world));
    keyboard.on('keydown-S', () => {
      writeSlot({ progress, save: world.save() });
      this.notice = 'Saved.';
    });
    keyboard.on('keydown-L', () => {
      const saved = readSlot();
      this.notice = saved ? 'Loaded.' : 'Nothing is saved.';
      if (saved) this.scene.restart(saved);
    });
    keyboard.on('keydown-R', () => this.scene.restart({}));
    keyboard.on('keydown', ({ key }: KeyboardEvent) => {
      if (key.startsWith('Arrow')) this.notice = '';
    });
  }

  override update(_time: number, elapsedMs: number): void {
    const { world, host, progress } = this;
    this.movePlayer();
    world.update(elapsedMs);
    host.steerAgents(elapsedMs);
    for (const agent of world.agents) playCues(agent, host.sprite(agent.id));
    this.stepOnTile();
    const health = Math.ceil(healthOf(progress, PLAYER));
    this.draw(`${LEVELS[progress.level]?.name}     Health ${health}     ${this.notice}`.trim());
  }

  private movePlayer(): void {
    const player = this.world.player(PLAYER);
    const { left, right, up, down, shift } = this.cursors;
    const way = new Phaser.Math.Vector2(+right.isDown - +left.isDown, +down.isDown - +up.isDown).normalize();
    const stance = shift.isDown ? 'Crouching' : way.length() > 0 ? 'Walking' : 'Idle';
    // The stance sets how loud and how visible the player is.
    if (player.stance !== stance && !player.isDead) player.request(stance);
    const speed = player.isMovementBlocked ? 0 : SPEEDS[stance];
    const sprite = this.host.sprite(PLAYER).setVelocity(way.x * speed, way.y * speed);
    if (speed * way.length() > 0) sprite.setRotation(way.angle());
  }

  private stepOnTile(): void {
    const { world, progress } = this;
    const { x, y } = this.host.sprite(PLAYER);
    const tile = TILES[this.layer.getTileAtWorldXY(x, y)?.index ?? 0];
    if (tile === '+' && !progress.graveDisturbed)
      progress.graveDisturbed = world.director.requestScare({ scare: 'ghost', force: true, fakeOut: false }).permitted;
    if (tile !== '>') return;
    const level = (progress.level + 1) % LEVELS.length;
    world.player(PLAYER).report({ type: 'objective' });
    this.scene.restart({ world, progress: { ...progress, level, health: { [PLAYER]: healthOf(progress, PLAYER) } } });
  }
}
