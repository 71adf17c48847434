import type { Agent, World } from 'gloam';
import * as Phaser from 'phaser';
import { type PhaserHost, plane, type Sprite } from './host.js';
import { healthOf, PLAYER, type Progress } from './progress.js';

const { ANIMATION_COMPLETE } = Phaser.Animations.Events;
const CLUB = { damage: 50, reachPixels: 48 };

/** The game keeps everyone's health, and tells Gloam what has happened to it. */
export function hurt(world: World, progress: Progress, id: string, amount: number, from: string): void {
  const victim = id === PLAYER ? world.player(id) : world.agent(id);
  const value = Math.max(0, healthOf(progress, id) - amount);
  progress.health[id] = value;
  victim.report({ type: 'damage', amount, from });
  victim.report({ type: 'health', value });
  if (value === 0) victim.report({ type: 'death' });
}

function play(sprite: Sprite, animation: string, done: () => void): void {
  sprite.off(ANIMATION_COMPLETE).play(animation);
  sprite.once(ANIMATION_COMPLETE, () => {
    sprite.setFrame(0);
    done();
  });
}

/** Gloam says when a guard swings, and the animation says when the blow lands. Reading `cues` serves after a load too. */
export function playCues(agent: Agent, sprite: Sprite): void {
  const swing = agent.cues.find(({ cue }) => cue === 'attack');
  if (swing?.token === sprite.getData('token')) return;
  sprite.setData('token', swing?.token);
  if (swing) play(sprite, swing.cue, () => agent.finish(swing.token, 'success'));
  else sprite.stop().setFrame(0);
}

export function swingClub(world: World, progress: Progress, host: PhaserHost): void {
  const player = world.player(PLAYER);
  const sprite = host.sprite(PLAYER);
  if (sprite.anims.isPlaying || !player.request('SwingMelee').permitted) return;
  play(sprite, 'attack', () => {
    // Gloam has ended the swing already if the player died in it.
    if (!player.complete('SwingMelee')) return;
    for (const { id, position, isDead } of world.agents) {
      const isNear = Phaser.Math.Distance.BetweenPoints(sprite, plane.toPixels(position)) <= CLUB.reachPixels;
      if (!isDead && isNear && world.lineOfSight(player.position, position))
        hurt(world, progress, id, CLUB.damage, PLAYER);
    }
  });
}
