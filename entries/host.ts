export {
  assertHost,
  checkHost,
  formatHostReport,
  type HostCheck,
  type HostReport,
} from '../adapters/host/conformance/check-host.js';
export type { HostCheckOptions, HostPlaces } from '../adapters/host/conformance/options.js';
export {
  createNavmeshQueries,
  type NavmeshQueries,
  type NavmeshQueriesOptions,
} from '../adapters/host/navmesh-queries.js';
export { createPlane, type Pixels, type Plane, type PlaneOptions } from '../adapters/host/plane.js';
export { createTileQueries, type TileQueries, type TileQueriesOptions } from '../adapters/host/tile-queries.js';
export { createWalker, type Steering, type Walker, type WalkerOptions } from '../adapters/host/walker.js';
