// The game keeps no state of its own. Whatever it needs to remember it tells the world in a command, so a save, a
// rewind and a plain `gloam replay` all restore it.
import type { Agent, Player, Vec3, Verdict, World } from 'gloam';
import { gap } from './geometry.js';

/** Only for the eye: nothing depends on one. */
export type Effect =
  | { readonly kind: 'notice' | 'refusal'; readonly text: string; readonly rule?: string }
  | { readonly kind: 'shot' | 'throw'; readonly from: Vec3; readonly to: Vec3 };

export interface Game {
  readonly world: World;
  readonly player: Player;
  show(effect: Effect): void;
}

export function refuse({ show }: Game, text: string): false {
  show({ kind: 'refusal', text });
  return false;
}

/** Whether the verdict permits. If not, the player is told why. */
export function allowed({ show }: Game, { permitted, reason, rule }: Verdict): boolean {
  if (!permitted) show({ kind: 'refusal', text: reason ?? 'Not now.', ...(rule !== null && { rule }) });
  return permitted;
}

export const isEnemy = (agent: Agent): boolean => !agent.isDead && agent.team !== 'civilians';

export const isHunting = (agent: Agent): boolean => agent.mode === 'chasing' || agent.mode === 'attacking';

export function enemiesNear({ world, player }: Game, metres: number): Agent[] {
  const { position } = player;
  return world.agents.filter((agent) => isEnemy(agent) && gap(agent.position, position) <= metres);
}
