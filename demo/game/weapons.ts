import type { Agent, Vec3 } from 'gloam';
import { CYLINDER, carried, give } from './belongings.js';
import { allowed, enemiesNear, type Game, isHunting, refuse } from './game.js';
import { along, gap, nearest, towards } from './geometry.js';

const REVOLVER = { damage: 50, range: 16, spread: 0.45, stunMs: 600 };
const BLOW = { range: 1.7, damage: 20, stunMs: 1200 };
const STALKER_STUN_MS = 3000;
const THROW_RANGE = 9;
const COMBAT_MS = 2500;

export const enterCombat = ({ player }: Game): void => player.setFlag('Status.InCombat', { durationMs: COMBAT_MS });

/** The last point in sight along a line. */
function reach({ world, player: { position } }: Game, way: Vec3, range: number): Vec3 {
  let metres = 0;
  while (metres < range && world.lineOfSight(position, along(position, way, metres + 0.25))) metres += 0.25;
  return along(position, way, metres);
}

/** The stalker can be stopped for a moment, but never killed. */
function wound({ player }: Game, agent: Agent, amount: number, stunMs: number): void {
  if (agent.archetype === 'stalker') {
    agent.report({ type: 'damage', amount: 0, from: player.id });
    agent.force('stunned', { durationMs: STALKER_STUN_MS });
    return;
  }
  agent.report({ type: 'damage', amount, from: player.id });
  if (agent.isDead) player.report({ type: 'kill', target: agent.id });
  else agent.force('stunned', { durationMs: stunMs });
}

/** With no mouse, a shot goes to the nearest enemy in sight that is not behind the player. */
function assistedAim(game: Game): Vec3 | undefined {
  const { position, facing } = game.player;
  const ahead = enemiesNear(game, REVOLVER.range).filter((agent) => {
    const way = towards(position, agent.position) ?? facing;
    return way.x * facing.x + way.z * facing.z > 0 && game.world.lineOfSight(position, agent.position);
  });
  return nearest(ahead, position)?.position;
}

export function fire(game: Game, target = assistedAim(game)): boolean {
  const { world, player } = game;
  if (player.state === 'FiringFirearm' || !allowed(game, player.request('FiringFirearm'))) return false;
  const { position } = player;
  const way = (target && towards(position, target)) ?? player.facing;
  const inLine = world.agents.filter((agent) => {
    const metres = gap(position, agent.position);
    const isOnLine = metres <= REVOLVER.range && gap(along(position, way, metres), agent.position) <= REVOLVER.spread;
    return isOnLine && !agent.isDead && world.lineOfSight(position, agent.position);
  });
  const victim = nearest(inLine, position);
  player.face(way);
  give(player, 'round', -1);
  enterCombat(game);
  player.report({ type: 'shot', hit: victim !== undefined });
  if (victim) wound(game, victim, REVOLVER.damage, REVOLVER.stunMs);
  game.show({ kind: 'shot', from: position, to: victim?.position ?? reach(game, way, REVOLVER.range) });
  return true;
}

export function reload(game: Game): boolean {
  const { player } = game;
  if (player.state === 'Reloading') return false;
  if (carried(player, 'round') === CYLINDER) return refuse(game, 'The revolver is full.');
  if (carried(player, 'cartridge') === 0) return refuse(game, 'You have no cartridges left.');
  return allowed(game, player.request('Reloading'));
}

export function hasBackTurned(agent: Agent, to: Vec3): boolean {
  const { position, facing } = agent;
  return !isHunting(agent) && (to.x - position.x) * facing.x + (to.z - position.z) * facing.z < 0;
}

/** A blow from behind fells a guard. Any other only dazes. */
export function strike(game: Game): boolean {
  const { world, player } = game;
  if (player.state === 'SwingMelee' || !allowed(game, player.request('SwingMelee'))) return false;
  const { position } = player;
  const inReach = enemiesNear(game, BLOW.range).filter((agent) => world.lineOfSight(position, agent.position));
  const victim = nearest(inReach, position);
  if (victim === undefined) return true;
  player.face(towards(position, victim.position) ?? player.facing);
  world.audio.play('hit', { position, gain: 0.6 });
  const isTakedown = hasBackTurned(victim, position) && victim.mode !== 'stunned';
  wound(game, victim, isTakedown ? victim.health : BLOW.damage, BLOW.stunMs);
  return true;
}

export function throwBottle(game: Game, target?: Vec3): boolean {
  const { world, player } = game;
  if (carried(player, 'bottle') === 0) return refuse(game, 'You have nothing to throw.');
  if (player.state === 'Throwing' || !allowed(game, player.request('Throwing'))) return false;
  const from = player.position;
  const way = (target && towards(from, target)) ?? player.facing;
  const to = reach(game, way, Math.min(THROW_RANGE, target ? gap(from, target) : THROW_RANGE));
  give(player, 'bottle', -1);
  player.face(way);
  world.noise({ position: to, loudness: 0.8, range: 16, tags: ['glass'] });
  world.audio.play('ring', { position: to });
  game.show({ kind: 'throw', from, to });
  return true;
}
