import type { Issue } from '../core/errors.js';
import type { Level } from '../hosts/level.js';
import { markerFaults } from '../hosts/marker-faults.js';
import type { Content } from '../systems/content.js';

export function levelFaults(level: Level, _contents: readonly Content[]): Issue[] {
  return markerFaults(level);
}
