import { memoize } from '../../../../core/memo.js';
import { lookUp } from '../../../../core/names.js';
import type { Sensation } from '../../../../streams/perception/memory.js';
import type { Senses } from '../../../../streams/perception/senses.js';
import type { PerceivableKind } from '../kinds.js';
import { gameSense } from './game-senses.js';
import type { Sense, Sensing } from './sensing.js';
import { farthestSight, see } from './sight.js';

/**
 * Gloam's senses that work all the time. To add one, write a `Sense` in a file of its own and list it here. Every
 * observer has sight, and has any other once its `customSenses` names it. Sudden things come in by `../inlets/`.
 */
export const STOCK_SENSES: Readonly<Record<string, Sense>> = {
  sight: see,
};

const tuningsOf = memoize((senses: Senses) => [
  ['sight', senses.sight] as const,
  ...Object.entries(senses.customSenses).sort(([a], [b]) => (a < b ? -1 : 1)),
]);

const isFew = ({ few }: PerceivableKind): boolean => few !== undefined;

/** All that an observer's senses pick up now. */
export function senseAll(sensing: Sensing): Sensation[] {
  let sensed: Sensation[] | undefined;
  for (const [name, tuning] of tuningsOf(sensing.senses)) {
    const more = (lookUp(STOCK_SENSES, name) ?? gameSense(name))(sensing, tuning);
    sensed = sensed?.concat(more) ?? more;
  }
  return sensed ?? [];
}

/**
 * Metres within which one of the few must come for the observer's senses to pick anything up. Infinity if it has an
 * interest in a kind of which there are many.
 */
export function reachOf({ sim, observer, senses, interests }: Sensing): number {
  let reach = 0;
  for (const [name, tuning] of tuningsOf(senses)) {
    const range = name === 'sight' ? farthestSight(senses.sight) : lookUp(sim.extensions.senses, name)?.range;
    const isBounded = typeof range === 'number' && range >= 0 && interests.of(tuning, observer.team).every(isFew);
    reach = isBounded ? Math.max(reach, range) : Infinity;
  }
  return reach;
}
