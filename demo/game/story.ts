import type { Agent } from 'gloam';
import { carried, give, SEALS } from './belongings.js';
import { enemiesNear, type Game, isEnemy } from './game.js';
import { nearest } from './geometry.js';
import type { Item } from './items.js';

export const CUTSCENE = { key: 'cutscene', durationMs: 4500 };
const PAR_MS = 60_000;
/** Enemies this near stand still for the cutscene, so that it is never the death of anyone. */
const FROZEN_METRES = 25;

/** Whom the cutscene looks at. */
export function villain({ world, player }: Game): Agent | undefined {
  const enemies = world.agents.filter(isEnemy);
  return enemies.find(({ archetype }) => archetype === 'stalker') ?? nearest(enemies, player.position);
}

function startCutscene(game: Game): void {
  const { world, player } = game;
  const star = villain(game);
  world.setPhase('Cutscene');
  player.force('InCutscene', { ...CUTSCENE, reason: 'The first seal is taken.' });
  for (const agent of new Set([...enemiesNear(game, FROZEN_METRES), ...(star ? [star] : [])]))
    agent.force('scripted', CUTSCENE);
  world.audio.play('swell');
  if (star) world.frighten({ position: star.position, range: 30, strength: 0.6 });
}

export function endCutscene({ world, player }: Game): void {
  if (world.phase !== 'Cutscene') return;
  player.release(CUTSCENE.key);
  for (const agent of world.agents) if (agent.mode === 'scripted') agent.release(CUTSCENE.key);
  world.setPhase('Playing');
}

export function takeSeal(game: Game, { id, position }: Item): void {
  const { world, player } = game;
  world.lights.remove(id);
  give(player, 'seal', 1);
  player.report({ type: 'objective', id, parMs: PAR_MS });
  world.audio.play('ring');
  const seals = carried(player, 'seal');
  if (seals === 1) startCutscene(game);
  else if (seals < SEALS) game.show({ kind: 'notice', text: `You have ${seals} of the ${SEALS} seals.` });
  else {
    world.noise({ position, loudness: 1, range: 45, tags: ['bell'] });
    world.audio.play('stinger');
    game.show({ kind: 'notice', text: 'The last seal. A bell tolls, and everything has heard it. Get out.' });
  }
}

export function escapeHouse({ world, player }: Game): void {
  player.stop();
  player.report({ type: 'objective', id: 'escape' });
  world.audio.play('swell');
  world.setPhase('GameOver');
}
