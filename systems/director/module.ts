import type { Module } from '../simulation.js';

export const directorModule: Module = { systems: [] };
