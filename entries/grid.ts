export type { SolidRule } from '../adapters/tiled/candidates.js';
export { listSolidRules, readTiledMap, type TiledOptions } from '../adapters/tiled/read-tiled-map.js';
export type { FileData, ReadFile } from '../core/files.js';
