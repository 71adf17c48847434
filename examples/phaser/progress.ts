import type { Save } from 'gloam';

export const PLAYER = 'you';
const SLOT = 'gloam-phaser-example';

/** What the game keeps for itself. */
export interface Progress {
  level: number;
  /** By id. Whoever is missing is unhurt. */
  health: Record<string, number>;
  graveDisturbed: boolean;
}

/** The world's save is plain JSON, so it goes inside the game's own. */
export interface SavedGame {
  readonly progress: Progress;
  readonly save: Save;
}

export const newProgress = (): Progress => ({ level: 0, health: {}, graveDisturbed: false });
export const healthOf = ({ health }: Progress, id: string): number => health[id] ?? 100;

export const writeSlot = (game: SavedGame): void => localStorage.setItem(SLOT, JSON.stringify(game));
export const readSlot = (): SavedGame | null => JSON.parse(localStorage.getItem(SLOT) ?? 'null');
