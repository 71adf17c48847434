export type { SolidRule } from '../adapters/tiled/candidates.js';
export { listSolidRules, readTiledMap, type TiledOptions } from '../adapters/tiled/read-tiled-map.js';
export type { FileData, ReadFile } from '../core/files.js';
export { createGridHost, type GridHost, type GridHostOptions } from '../hosts/built-in-host.js';
export type { AgentMarker, Level, LevelMarkers, SpawnMarker } from '../hosts/level.js';
export { type Cell, findPath, type GridPath, hasLineOfSight, type PathOptions } from '../hosts/level-queries.js';
export { parseTextLevel } from '../hosts/text-level.js';
