import type { FlagTag, Player } from 'gloam';

export type Belonging = 'seal' | 'round' | 'cartridge' | 'bandage' | 'bottle';

export const SEALS = 3;
/** Rounds are in the revolver, and cartridges in the pocket. */
export const CYLINDER = 6;

const tagOf = (kind: Belonging) => `Carried.${kind}` as FlagTag;

/** A count is a flag on the player, such as `Carried.bandage.2`. */
export function carried(player: Player, kind: Belonging): number {
  const prefix = `${tagOf(kind)}.`;
  return Number(player.flags.find((tag) => tag.startsWith(prefix))?.slice(prefix.length) ?? 0);
}

export function give(player: Player, kind: Belonging, amount: number): void {
  const count = carried(player, kind) + amount;
  player.clearFlag(tagOf(kind));
  if (count > 0) player.setFlag(`${tagOf(kind)}.${count}` as FlagTag);
  if (kind !== 'round') return;
  if (count > 0) player.clearFlag('Status.OutOfAmmo');
  else player.setFlag('Status.OutOfAmmo');
}

export function equip(player: Player): void {
  player.setOverlay('Pistol');
  give(player, 'round', CYLINDER);
  give(player, 'cartridge', CYLINDER);
  give(player, 'bandage', 1);
  give(player, 'bottle', 2);
}
