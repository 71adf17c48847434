import { z } from 'zod';
import { nonNegative, positive, share } from '../../schema.js';
import { enabled, PLAYSTYLES, type Playstyle, tableOf } from '../schema-parts.js';

/** The value at which each feature is 1. Counts are a minute, speed is metres a second, and the rest are shares of time. */
const FULL = {
  shots: 12,
  kills: 1.5,
  stealth: 0.7,
  speed: 5,
  ground: 30,
  pickups: 3,
  discoveries: 2,
  objectives: 1.5,
  hunted: 0.4,
  idle: 0.8,
} as const;

export type Feature = keyof typeof FULL;
export const FEATURES = Object.keys(FULL) as Feature[];

/** What a typical player of each style shows, from 0 to 1. A feature that is left out is 0. */
const TYPICAL: Readonly<Record<Playstyle, Partial<Record<Feature, number>>>> = {
  Balanced: {
    shots: 0.35,
    kills: 0.35,
    stealth: 0.25,
    speed: 0.4,
    ground: 0.4,
    pickups: 0.3,
    discoveries: 0.25,
    objectives: 0.35,
    hunted: 0.3,
    idle: 0.2,
  },
  Aggressive: {
    shots: 1,
    kills: 0.9,
    speed: 0.5,
    ground: 0.35,
    pickups: 0.15,
    objectives: 0.15,
    hunted: 0.6,
    idle: 0.2,
  },
  Stealthy: {
    kills: 0.1,
    stealth: 1,
    speed: 0.2,
    ground: 0.25,
    pickups: 0.15,
    objectives: 0.25,
    hunted: 0.1,
    idle: 0.2,
  },
  Explorer: {
    shots: 0.1,
    kills: 0.1,
    speed: 0.55,
    ground: 0.9,
    pickups: 0.15,
    discoveries: 0.7,
    hunted: 0.25,
    idle: 0.05,
  },
  Cautious: {
    shots: 0.1,
    kills: 0.1,
    stealth: 0.3,
    speed: 0.15,
    ground: 0.2,
    pickups: 0.15,
    objectives: 0.15,
    hunted: 0.15,
    idle: 0.55,
  },
  Passive: { speed: 0.05, hunted: 0.2, idle: 1 },
  Speedrunner: { speed: 1, ground: 0.7, objectives: 0.9, hunted: 0.4 },
  Completionist: {
    shots: 0.2,
    kills: 0.2,
    speed: 0.45,
    ground: 0.55,
    pickups: 1,
    discoveries: 0.85,
    objectives: 0.4,
    hunted: 0.25,
    idle: 0.15,
  },
};

/** Being hunted says as much of the level as of the player. */
const WEIGHTS: Partial<Record<Feature, number>> = { hunted: 0.3 };

export const playstyleSchema = z
  .strictObject({
    enabled,
    windowMs: positive.default(180_000).describe('How much recent play is judged.'),
    minPlayedMs: positive.default(30_000).describe('Until a player has played this long, they are Balanced.'),
    margin: share.default(0.1).describe('How far a style’s score must lead the present one’s.'),
    dwellMs: nonNegative.default(10_000).describe('And for how long.'),
    sharpness: positive.default(40).describe('Higher gives the nearest style more of the score.'),
    features: tableOf(FEATURES, (feature) =>
      z
        .strictObject({
          full: positive.default(FULL[feature]).describe('The value that counts as 1.'),
          weight: nonNegative.default(WEIGHTS[feature] ?? 1),
        })
        .prefault({}),
    ),
    styles: tableOf(PLAYSTYLES, (style) =>
      z
        .strictObject({
          enabled,
          typical: tableOf(FEATURES, (feature) => share.default(TYPICAL[style][feature] ?? 0)),
          weights: tableOf(FEATURES, () => nonNegative.default(1)).describe('On top of each feature’s own weight.'),
        })
        .prefault({}),
    ),
  })
  .prefault({});
export type PlaystyleContent = z.output<typeof playstyleSchema>;
