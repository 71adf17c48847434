import type { Json } from './json.js';
import type { Box, Vec3 } from './vector.js';

/** Closed, its box stops sight and damps sound. Agents open it as they pass, unless it is locked. */
export interface Door extends Box {
  readonly id: string;
  readonly open: boolean;
  readonly locked: boolean;
}

export interface Light {
  readonly id: string;
  readonly position: Vec3;
  /** Metres at which it has faded to nothing. */
  readonly range: number;
  /** From 0 to 1, before any effect. */
  readonly intensity: number;
  readonly temperatureK: number;
}

/** A reversible variant of a room. */
export interface RoomMutation {
  readonly name: string;
  /** What becomes solid while it is applied. */
  readonly obstacles: readonly Box[];
  /** The game's own description of the change. */
  readonly payload?: Json;
}

export interface Room extends Box {
  readonly id: string;
  /** From 0 to 1, in place of the content's ambient light. */
  readonly ambientLight?: number;
  /** The mildest and the worst atmosphere allowed in it. */
  readonly minAtmosphere?: AtmosphereName;
  readonly maxAtmosphere?: AtmosphereName;
  readonly allowScares: boolean;
  readonly allowSpawns: boolean;
  readonly mutations: readonly RoomMutation[];
}

export const ATMOSPHERES = ['safe', 'neutral', 'tense', 'danger', 'terror'] as const;
export type AtmosphereName = (typeof ATMOSPHERES)[number];

export interface Route {
  readonly id: string;
  readonly points: readonly Vec3[];
  /** Round and round, or else there and back. */
  readonly loop: boolean;
}

export interface HidingSpot {
  readonly id: string;
  readonly position: Vec3;
}

export interface AudioZone extends Box {
  readonly id: string;
  readonly preset: string;
  readonly priority: number;
}
