import type { Module } from '../simulation.js';

export const playersModule: Module = { systems: [] };
