// The demo's own bot. It is after the seals, and has only the moves that a person at the keyboard has.
import type { Agent, PlayerStateName, Vec3 } from 'gloam';
import { bandage, hide, offerFor, respawn } from './actions.js';
import { CYLINDER, carried } from './belongings.js';
import { enemiesNear, type Game, isHunting } from './game.js';
import { along, gap, nearest, towards } from './geometry.js';
import { itemsIn } from './items.js';
import { TIMED } from './rules.js';
import { fire, hasBackTurned, reload, strike, throwBottle } from './weapons.js';

const THINK_TICKS = 5;
const RESPAWN_MS = 3000;
const AIM_MS = 400;
/** It keeps running this long after the last sign of a hunter. */
const FLIGHT_MS = 1500;
const HIDE_MS = { least: 3000, most: 9000 };
/** It tries a hiding place or a bottle no more often than this. */
const TRICK_MS = 14_000;

export function createThief(game: Game): () => void {
  const { world, player } = game;
  const inSight = ({ position }: { position: Vec3 }) => world.lineOfSight(player.position, position);
  const inStateMs = () => world.timeMs - player.stateChangedAtMs;
  let heading: Vec3 | undefined;
  let trickMs = -Infinity;
  let huntedMs = -Infinity;

  function go(to: Vec3, wanted: PlayerStateName): void {
    if (player.actions.includes('AimingFirearm')) player.complete('AimingFirearm');
    const stance = player.canEnter(wanted).permitted ? wanted : 'Walking';
    if (player.stance !== stance) player.request(stance);
    if (player.moveStatus === 'moving' && heading && gap(heading, to) < 0.5) return;
    heading = to;
    player.moveTo(to);
  }

  function halt(): void {
    if (player.moveStatus === 'moving') player.stop();
    if (player.stance !== 'Idle') player.request('Idle');
  }

  function shoot(enemy: Agent): void {
    halt();
    player.face(towards(player.position, enemy.position) ?? player.facing);
    if (player.state !== 'AimingFirearm') player.request('AimingFirearm');
    else if (inStateMs() >= AIM_MS) fire(game, enemy.position);
  }

  /** Whether there was a place to make for. */
  function seekCover(enemy: Agent, within: number, stance: PlayerStateName): boolean {
    const { position } = player;
    const ours = world.hidingSpots
      .list()
      .filter((spot) => gap(spot.position, position) < gap(spot.position, enemy.position));
    const spot = nearest(ours.filter(inSight), position, within);
    if (spot === undefined || !player.canEnter('Hiding').permitted) return false;
    if (gap(spot.position, position) > 0.8) go(spot.position, stance);
    else {
      halt();
      hide(game, spot.position);
    }
    return true;
  }

  function pursueGoal(stance: PlayerStateName, isCalm: boolean): void {
    const { position } = player;
    const items = itemsIn(world);
    const ofKind = (...kinds: string[]) => items.filter(({ kind }) => kinds.includes(kind));
    const supply = isCalm ? nearest(ofKind('cartridge', 'bandage', 'bottle').filter(inSight), position, 6) : undefined;
    const goal = supply ?? ofKind('seal')[0] ?? ofKind('exit')[0];
    if (goal === undefined) return;
    if (supply || gap(goal.position, position) > 0.45) go(goal.position, stance);
    else {
      halt();
      offerFor(game)?.use();
    }
  }

  function answerHunter(hunter: Agent): void {
    const metres = gap(hunter.position, player.position);
    const isSeen = inSight(hunter);
    if (hunter.archetype === 'stalker' && hunter.mode === 'stunned') pursueGoal('Sprinting', false);
    else if (isSeen && metres < 4.5 && player.can('Action.Weapon.Fire').permitted) shoot(hunter);
    else if (isSeen && metres < 1.6 && hunter.mode === 'attacking' && player.canEnter('SwingMelee').permitted)
      strike(game);
    else if (carried(player, 'round') === 0 && carried(player, 'cartridge') > 0 && metres > 3) reload(game);
    else if (isSeen || !seekCover(hunter, 6, 'Sprinting')) pursueGoal('Sprinting', false);
  }

  function sneakPast(enemy: Agent): void {
    const { position } = player;
    const metres = gap(enemy.position, position);
    const mayTrick = world.timeMs - trickMs > TRICK_MS && !player.hasFlag('Zone.Safe');
    if (metres < 1.5 && hasBackTurned(enemy, position) && inSight(enemy) && player.canEnter('SwingMelee').permitted)
      strike(game);
    else if (mayTrick && seekCover(enemy, 4.5, 'Walking')) return;
    else if (mayTrick && inSight(enemy) && metres > 4 && carried(player, 'bottle') > 0) {
      const way = towards(position, enemy.position) ?? player.facing;
      throwBottle(game, along(enemy.position, { x: way.z, y: 0, z: -way.x }, 4));
      trickMs = world.timeMs;
    } else pursueGoal(inSight(enemy) ? 'Crouching' : 'Walking', false);
  }

  return () => {
    if (world.tick % THINK_TICKS !== 0) return;
    if (player.isDead && inStateMs() >= RESPAWN_MS) respawn(game);
    if (player.overrides.length > 0 || (TIMED[player.state] && player.group !== 'stance')) return;
    if (player.group === 'menu') player.complete(player.state);
    // After a rewind these may lie in the future.
    [trickMs, huntedMs] = [Math.min(trickMs, world.timeMs), Math.min(huntedMs, world.timeMs)];
    const enemies = enemiesNear(game, 12);
    const hunter = nearest(
      enemies.filter((enemy) => isHunting(enemy) || enemy.mode === 'stunned'),
      player.position,
    );
    if (hunter) huntedMs = world.timeMs;
    const near = nearest(enemies, player.position, 8);
    if (player.state === 'Hiding') {
      trickMs = world.timeMs;
      if (hunter?.mode === 'attacking' || inStateMs() > (near ? HIDE_MS.most : HIDE_MS.least))
        player.complete('Hiding');
    } else if (hunter) answerHunter(hunter);
    else if (world.timeMs - huntedMs < FLIGHT_MS) pursueGoal('Sprinting', false);
    else if (player.health <= player.maxHealth / 2 && carried(player, 'bandage') > 0) bandage(game);
    else if (carried(player, 'round') <= CYLINDER / 2 && carried(player, 'cartridge') > 0) reload(game);
    else if (near) sneakPast(near);
    else pursueGoal('Walking', true);
  };
}
