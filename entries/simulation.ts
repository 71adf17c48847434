export { type Bot, type BotOptions, createBot } from '../simulation/bots/bot.js';
export type { Course } from '../simulation/bots/course.js';
export type { BotMemory } from '../simulation/bots/memory.js';
export type { BotSkill, BotStyle } from '../simulation/bots/styles.js';
export { manorContent, manorLevel } from '../simulation/levels/manor.js';
export { type PopulateOptions, type Population, populate } from '../simulation/populate.js';
export { type RunDetails, type RunResult, simulate } from '../simulation/run.js';
export type { SimulateOptions } from '../simulation/run-options.js';
