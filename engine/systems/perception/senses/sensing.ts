import { squaredLength } from '../../../../core/vector.js';
import type { Sensation } from '../../../../streams/perception/memory.js';
import type { Senses, SenseTuning } from '../../../../streams/perception/senses.js';
import { detects, type Observer, type Perceivable, type PerceivableKind, perceivableKinds } from '../kinds.js';
import type { Simulation } from '../scope.js';
import type { Exposures } from './exposure.js';

/** Which kinds of thing are worth searching for, worked out once a tick for each sense and team. */
export class Interests {
  private readonly known: { tuning: SenseTuning; team: string; kinds: readonly PerceivableKind[] }[] = [];

  constructor(private readonly sim: Simulation) {}

  of(tuning: SenseTuning, team: string): readonly PerceivableKind[] {
    const { sim } = this;
    for (const known of this.known) if (known.tuning === tuning && known.team === team) return known.kinds;
    const kinds = perceivableKinds(sim).filter((kind) =>
      [...kind.teams(sim)].some((other) => detects(sim, tuning, team, other)),
    );
    this.known.push({ tuning, team, kinds });
    return kinds;
  }
}

/** What a sense is given on an observer's turn. */
export interface Sensing {
  readonly sim: Simulation;
  readonly observer: Observer;
  readonly senses: Senses;
  readonly exposures: Exposures;
  readonly interests: Interests;
}

/** A sense that works all the time, as sight does. It says what the observer picks up now. */
export type Sense = (sensing: Sensing, tuning: SenseTuning) => Sensation[];

/** The things within `range` that a sense takes notice of. */
export function noticeable({ sim, observer, interests }: Sensing, tuning: SenseTuning, range: number): Perceivable[] {
  const { position, team } = observer;
  const { x, y, z } = position;
  const things: Perceivable[] = [];
  for (const kind of interests.of(tuning, team)) {
    for (const thing of kind.near(sim, position, range)) {
      const at = thing.position;
      if (thing === observer || squaredLength(at.x - x, at.y - y, at.z - z) > range * range) continue;
      if (!kind.isGone(thing) && detects(sim, tuning, team, thing.team)) things.push(thing);
    }
  }
  return things;
}
