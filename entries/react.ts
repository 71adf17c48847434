export { useAgent, usePlayer, useWorldEvent, useWorldSelector } from '../adapters/react/hooks.js';
export { useWorld, WorldProvider, type WorldProviderProps } from '../adapters/react/provider.js';
