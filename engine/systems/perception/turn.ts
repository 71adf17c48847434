// An observer's turn at sensing: it looks round, empties its inbox, and puts both through the perception stream.

import type { Vec3 } from '../../../core/vector.js';
import { isRetuned, quietUntilMs } from '../../../streams/perception/fading.js';
import type { Belief, Sensation } from '../../../streams/perception/memory.js';
import { AWAKE, type Sleep } from '../../space/bodies/sleep.js';
import { isDisregarded, isHeeded, reviewDisregard } from './attention.js';
import { silence } from './inlets/noise.js';
import {
  findPerceivable,
  isGone,
  isSenseless,
  type Observer,
  type ObserverKind,
  observerKinds,
  type Perceivable,
  perceivableKinds,
} from './kinds.js';
import { observe } from './pipeline.js';
import type { Simulation, Subsystem } from './scope.js';
import { Exposures } from './senses/exposure.js';
import { reachOf, senseAll } from './senses/list.js';
import { Interests, type Sensing } from './senses/sensing.js';

function findPresent(sim: Simulation, id: string): Perceivable | undefined {
  const thing = findPerceivable(sim, id);
  return thing === undefined || isGone(sim, thing) ? undefined : thing;
}

/** Whether a target is to be forgotten. */
const isOver = ({ sim, observer }: Sensing, target: string | null): boolean =>
  target !== null && (findPresent(sim, target) === undefined || isDisregarded(sim, observer, target));

/** The targets that the observer should forget. A target that has come out of hiding is no longer `exposed`. */
function reviewTargets({ sim, observer, exposures }: Sensing): string[] {
  const gone: string[] = [];
  for (const belief of observer.perception.beliefs) {
    if (belief.target === null) continue;
    const target = findPresent(sim, belief.target);
    if (target === undefined) gone.push(belief.target);
    else if (belief.exposed && exposures.of(target).visibility > 0) belief.exposed = false;
  }
  return gone;
}

/** Fear each second from the most powerful target that was in sight at the last look, and where that target is. */
function worstMenace({ sim, observer, senses, exposures }: Sensing, sensed: readonly Sensation[]) {
  let menace = 0;
  let threat: Vec3 | undefined;
  for (const { target: id, visible, lastKnownLocation } of observer.perception.beliefs) {
    const target = visible && id !== null ? findPerceivable(sim, id) : undefined;
    const power = target === undefined ? 0 : exposures.of(target).power * senses.fear.powerPerSecond;
    if (power <= menace) continue;
    menace = power;
    threat = sensed.find(({ source }) => source === id)?.location ?? lastKnownLocation;
  }
  return { menace, threat };
}

/** Returns the time until which a turn in which nothing is sensed would have nothing to do. */
function takeTurn(sensing: Sensing, isAwake: boolean): number {
  const { sim, observer, senses } = sensing;
  const sensed = isAwake ? senseAll(sensing) : [];
  const { perception: memory } = observer;
  const all = memory.inbox === null ? sensed : [...memory.inbox, ...sensed];
  const isNews = all.length > 0 || memory.beliefs.some(({ target }) => isOver(sensing, target));
  const quietMs = isNews || isRetuned(memory, senses) ? 0 : quietUntilMs(memory, senses);
  if (sim.state.timeMs < quietMs) return quietMs;
  memory.inbox = null;
  const ignored = reviewDisregard(sim, observer, all);
  const sensations = all.filter((sensation) => sensation.source !== ignored && isHeeded(sim, observer, sensation));
  const gone = reviewTargets(sensing);
  if (ignored !== undefined) gone.push(ignored);
  const { menace, threat } = worstMenace(sensing, sensed);
  observe(sim, observer, { sensations, gone, menace, threat });
  return all.length > 0 || observer.perception.inbox !== null ? 0 : quietUntilMs(observer.perception, senses);
}

const SENSELESS: Sleep = { untilMs: Infinity, range: 0 };

/** Returns a function that gives one observer its turn. It is good for one tick. */
function turnsOf(sim: Simulation, kind: ObserverKind, watched: readonly Perceivable[]): (observer: Observer) => Sleep {
  const exposures = new Exposures(sim);
  const interests = new Interests(sim);
  // Only the going of one of the watched would wake the observer.
  const isWatched = ({ target }: Belief) => target === null || watched.some(({ id }) => id === target);
  return (observer) => {
    const condition = kind.conditionOf(observer);
    if (isSenseless(condition)) return SENSELESS;
    const sensing = { sim, observer, senses: kind.sensesOf(sim, observer), exposures, interests };
    const untilMs = takeTurn(sensing, condition === 'awake');
    return untilMs > 0 && observer.perception.beliefs.every(isWatched) ? { untilMs, range: reachOf(sensing) } : AWAKE;
  };
}

const createWatched = () => ({ things: [] as readonly Perceivable[] });

/** Those present of the kinds that are few. Every observer is woken when one of them goes. */
function reviewWatched(sim: Simulation): readonly Perceivable[] {
  const known = sim.local(createWatched);
  const things = perceivableKinds(sim).flatMap((kind) => kind.few?.(sim).filter((thing) => !kind.isGone(thing)) ?? []);
  if (known.things.some((thing) => !things.includes(thing))) for (const kind of observerKinds(sim)) kind.wakeAll(sim);
  known.things = things;
  return things;
}

const knowsOf = ({ perception: { beliefs, inbox } }: Observer, id: string): boolean =>
  beliefs.some(({ target }) => target === id) || (inbox ?? []).some(({ source }) => source === id);

export const sensingSubsystem: Subsystem = {
  key: 'sensing',
  phase: 'sense',
  init: () => null,
  step(_, sim) {
    const watched = reviewWatched(sim);
    for (const kind of observerKinds(sim)) kind.takeTurns(sim, watched, turnsOf(sim, kind, watched));
  },
  on: {
    // Out of turn, because the player may be alive again before the next one.
    'player.died'({ player }, _, sim) {
      silence(sim, player);
      for (const kind of observerKinds(sim)) {
        const turn = turnsOf(sim, kind, []);
        for (const observer of kind.all(sim).filter((each) => knowsOf(each, player))) turn(observer);
      }
    },
  },
};
