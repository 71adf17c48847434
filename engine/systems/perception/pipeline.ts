import { Inlet } from '../../../streams/inlet.js';
import type { Observation, PerceptionEdge, PerceptionMemory } from '../../../streams/perception/memory.js';
import { perceptionEvents } from '../../../streams/perception/pipeline.js';
import type { Senses } from '../../../streams/perception/senses.js';
import { type Observer, observerKindOf } from './kinds.js';
import type { Simulation } from './scope.js';

interface WorldObservation extends Observation {
  readonly memory: PerceptionMemory;
  readonly senses: Senses;
}

/** The one perception stream of a world, as a function from an observation to its edges. */
function createPipeline(): (observation: WorldObservation) => PerceptionEdge[] {
  const observations = new Inlet<WorldObservation>();
  let edges: PerceptionEdge[] = [];
  observations.values$
    .pipe(
      perceptionEvents(
        ({ memory }) => memory,
        ({ senses }) => senses,
      ),
    )
    .subscribe({ next: (edge) => edges.push(edge), error: observations.fail });
  return (observation) => {
    edges = [];
    observations.next(observation);
    return edges;
  };
}

type Sensed = Pick<Observation, 'sensations' | 'gone' | 'fright' | 'menace' | 'threat'>;

/** Puts what an observer has sensed through the stream. The edges are passed on outside it, so a throw cannot end it. */
export function observe(
  sim: Simulation,
  observer: Observer,
  { sensations, gone, fright, menace, threat }: Sensed,
  nowMs = sim.state.timeMs,
): void {
  const kind = observerKindOf(sim, observer);
  const { perception: memory, position } = observer;
  const senses = kind.sensesOf(sim, observer);
  const edges = sim.local(createPipeline)({
    memory,
    senses,
    nowMs,
    position,
    sensations,
    gone,
    fright,
    menace,
    threat,
  });
  kind.perceived(sim, observer, edges);
}
