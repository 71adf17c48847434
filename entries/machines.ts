export { createForceStackMachine, forceStackMachine } from '../machines/force-stack.js';
export { type ForceRequest, type Override, topOverride } from '../machines/force-stack-list.js';
export type {
  ForceStackConfig,
  ForceStackContext,
  ForceStackEmitted,
  ForceStackEvent,
  ReleaseCause,
} from '../machines/force-stack-region.js';
