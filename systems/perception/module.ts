import type { Module } from '../simulation.js';

export const perceptionModule: Module = { systems: [] };
