// Who senses, and what can be sensed. Perception knows both only by these shapes, which later systems fill.

import type { BodyInfo } from '../../../core/host.js';
import { memoize } from '../../../core/memo.js';
import type { Vec3 } from '../../../core/vector.js';
import type { PerceptionEdge, PerceptionMemory, Sensation } from '../../../streams/perception/memory.js';
import type { Senses, SenseTuning } from '../../../streams/perception/senses.js';
import type { Sleep } from '../../space/bodies/sleep.js';
import type { Body } from '../../space/space.js';
import { attitudeOf } from '../players/index.js';
import type { Simulation } from './scope.js';

/** Anything that can be sensed. */
export interface Perceivable extends BodyInfo, Pick<Body, 'height' | 'crossing'> {
  readonly team: string;
}

export interface PerceivableKind<Thing extends Perceivable = Perceivable, Sim = Simulation> {
  readonly kind: Thing['kind'];
  find(sim: Sim, id: string): Thing | undefined;
  /** Every team that one of them may be on, so that an observer with no interest in any need not search. */
  teams(sim: Sim): Iterable<string>;
  /** All of them, for a kind that has so few that observers can sleep until one comes near. */
  few?(sim: Sim): readonly Thing[];
  /** At least those within `range`, in a fixed order. */
  near(sim: Sim, position: Vec3, range: number): readonly Thing[];
  /** Whether it has stopped being worth sensing, as the dead have. Observers then forget it. */
  isGone(thing: Thing): boolean;
  /** Whether it is not to be newly noticed, as a player in a cutscene is not. */
  isSafe?(sim: Sim, thing: Thing): boolean;
  /** 1 is plainly visible, and 0 is hidden. */
  visibilityOf(sim: Sim, thing: Thing): number;
  /** From 0 to 1: how much the sight of it frightens. */
  powerOf(sim: Sim, thing: Thing): number;
}

/** A body that senses. */
export interface Observer extends Body, Perceivable {
  /** Written by perception alone. */
  perception: PerceptionMemory;
}

/** A stunned observer sees nothing, but still takes in sounds and wounds. The others take in nothing. */
export type ObserverCondition = 'awake' | 'stunned' | 'unconscious' | 'dead';

export const isSenseless = (condition: ObserverCondition): boolean =>
  condition === 'dead' || condition === 'unconscious';

export interface ObserverKind<Watcher extends Observer = Observer, Sim = Simulation> {
  readonly kind: Watcher['kind'];
  /** In order of serial. */
  all(sim: Sim): readonly Watcher[];
  /** Calls `turn` for those whose turn it is in this tick, in order of serial. It may skip those who are asleep. */
  takeTurns(sim: Sim, watched: readonly Perceivable[], turn: (observer: Watcher) => Sleep): void;
  /** Ends every observer's sleep. */
  wakeAll(sim: Sim): void;
  /** When its latest turn was, whether or not that was skipped. */
  lastTurnMs(sim: Sim, observer: Watcher): number;
  sensesOf(sim: Sim, observer: Watcher): Senses;
  conditionOf(observer: Watcher): ObserverCondition;
  /** Called whenever the observer's memory has been through the perception stream, with the edges that came out. */
  perceived(sim: Sim, observer: Watcher, edges: readonly PerceptionEdge[]): void;
}

/** What a system can give to perception. */
export interface PerceptionContributions<Sim = Simulation> {
  readonly observers?: ObserverKind<Observer, Sim>;
  readonly perceivables?: PerceivableKind<Perceivable, Sim>;
  /** Asked as a listener hears a noise of unknown cause. With true, the noise changes no belief. */
  shrugsOff?(sim: Sim, listener: Observer, heard: Sensation): boolean;
}

const contributed = memoize((systems: readonly PerceptionContributions[]) => ({
  observers: systems.flatMap(({ observers }) => observers ?? []),
  perceivables: systems.flatMap(({ perceivables }) => perceivables ?? []),
  shrugs: systems.flatMap(({ shrugsOff }) => shrugsOff ?? []),
}));

export const observerKinds = (sim: Simulation): readonly ObserverKind[] => contributed(sim.systems).observers;
export const perceivableKinds = (sim: Simulation): readonly PerceivableKind[] => contributed(sim.systems).perceivables;

export const shrugsOff = (sim: Simulation, listener: Observer, heard: Sensation): boolean =>
  contributed(sim.systems).shrugs.some((shrugs) => shrugs(sim, listener, heard));

/** A plain loop, since it is asked several times in every turn. */
function kindOf<Kind extends { readonly kind: string }>(kinds: readonly Kind[], { kind }: Perceivable): Kind {
  let at = 0;
  while ((kinds[at] as Kind).kind !== kind) at++;
  return kinds[at] as Kind;
}

export const observerKindOf = (sim: Simulation, observer: Observer): ObserverKind =>
  kindOf(observerKinds(sim), observer);

export const perceivableKindOf = (sim: Simulation, thing: Perceivable): PerceivableKind =>
  kindOf(perceivableKinds(sim), thing);

export const observerSenses = (sim: Simulation, observer: Observer): Senses =>
  observerKindOf(sim, observer).sensesOf(sim, observer);

export const isGone = (sim: Simulation, thing: Perceivable): boolean => perceivableKindOf(sim, thing).isGone(thing);

export function findPerceivable(sim: Simulation, id: string): Perceivable | undefined {
  for (const kind of perceivableKinds(sim)) {
    const thing = kind.find(sim, id);
    if (thing !== undefined) return thing;
  }
  return undefined;
}

/** The living observers among some bodies. */
export function observersAmong(sim: Simulation, bodies: readonly Body[]): Observer[] {
  const kinds = observerKinds(sim);
  return (bodies as Observer[]).filter((body) =>
    kinds.some(({ kind, conditionOf }) => kind === body.kind && !isSenseless(conditionOf(body))),
  );
}

/** Whether a sense of one team takes notice of another. */
export function detects(sim: Simulation, sense: SenseTuning, team: string, towards: string): boolean {
  return sense.enabled && sense.detects.includes(attitudeOf(sim, team, towards));
}
