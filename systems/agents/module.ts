import type { Module } from '../simulation.js';

export const agentsModule: Module = { systems: [] };
