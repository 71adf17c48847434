// The value that flows through the perception pipeline, and the operators at the pipeline's two ends.
import { filter, type MonoTypeOperatorFunction, map, mergeMap, type OperatorFunction, pipe, tap } from 'rxjs';
import { checkDuration } from '../../core/arguments.js';
import type { AwarenessLevel, Belief, Observation, PerceptionEdge, PerceptionMemory, Sensation } from './memory.js';
import { defaultSenses, type Senses } from './senses.js';

/** One observation on its way through the stages. Whatever must outlast it is in `memory`. */
export interface PerceptionTurn {
  readonly observation: Observation;
  readonly memory: PerceptionMemory;
  readonly senses: Senses;
  /** When the observer last looked. */
  readonly sinceMs: number;
  /** How the beliefs stood when the turn began, best first. */
  readonly before: readonly { readonly belief: Belief; readonly level: AwarenessLevel; readonly visible: boolean }[];
  /** The changes that the stages have found so far. */
  readonly edges: PerceptionEdge[];
}

export type PerceptionStage = MonoTypeOperatorFunction<PerceptionTurn>;
export type PerceptionEvent = PerceptionEdge & { readonly observer: string | undefined };

/** One value for every observation, or a function that finds each observation's own. */
export type PerObserver<Seen, Value> = Value | ((observation: Seen) => Value);

/** Begins a turn for each observation. */
export function perceptionTurns<Seen extends Observation>(
  memory: PerObserver<Seen, PerceptionMemory>,
  senses: PerObserver<Seen, Senses> = defaultSenses,
): OperatorFunction<Seen, PerceptionTurn> {
  return map((observation) => {
    const nowMs = checkDuration(observation.nowMs, 'An observation’s nowMs');
    const own = typeof memory === 'function' ? memory(observation) : memory;
    return {
      observation,
      memory: own,
      senses: typeof senses === 'function' ? senses(observation) : senses,
      sinceMs: own.observedMs < 0 ? nowMs : Math.min(own.observedMs, nowMs),
      before: own.beliefs.map((belief) => ({ belief, level: belief.level, visible: belief.visible })),
      edges: [],
    };
  });
}

/** A stage that acts only when the observer has looked. A fright between two looks passes it by. */
export function onLook(step: (turn: PerceptionTurn, sensations: readonly Sensation[]) => void): PerceptionStage {
  return map((turn) => {
    if (turn.observation.sensations !== undefined) step(turn, turn.observation.sensations);
    return turn;
  });
}

function noteTime({ memory, senses, observation, sinceMs }: PerceptionTurn): void {
  const isLook = observation.sensations !== undefined;
  if (isLook || memory.observedMs < 0) {
    memory.awarenessDecay = senses.awareness.decayPerSecond;
    memory.fearDecay = senses.fear.decayPerSecond;
  }
  if (isLook) memory.observedMs = memory.beliefs.length > 0 || memory.fear > 0 ? observation.nowMs : -1;
  else if (memory.fear > 0) memory.observedMs = sinceMs;
}

/** Ends each turn and gives its edges. They go out only here, so that a subscriber finds the memory settled. */
export function perceptionEdges(): OperatorFunction<PerceptionTurn, PerceptionEvent> {
  return pipe(
    tap(noteTime),
    filter(({ edges }) => edges.length > 0),
    mergeMap(({ edges, observation: { observer } }) => edges.map((edge) => Object.assign(edge, { observer }))),
  );
}
