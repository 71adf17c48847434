export type DirectorEvent = { type: 'playstyle.changed'; player: string; from: string; to: string };
