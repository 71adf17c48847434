// Makes one chart's stimuli and tasks, once each.
import type { AnyEventObject, AnyStateMachine } from 'xstate';
import { allNodes } from '../core/chart-state.js';
import { lookUp } from '../core/names.js';
import type { StepCause } from './counterexample.js';
import { endingEvent, type Invocation, isPromiseLogic } from './invocations.js';
import type { Problem, Subject } from './problem.js';
import type { Stimulus, Task } from './schedule.js';
import { toTagged } from './tagged-json.js';
import type { Note } from './unmodelled.js';
import { intern, type KeyOf } from './value-key.js';
import { US_PER_MS } from './zone.js';

export interface Tasks {
  outside(event: AnyEventObject): Stimulus;
  timer(event: AnyEventObject, delayMs: number, id: string | undefined): Task | undefined;
  actor(invocation: Invocation): Task;
}

/** Past this, sums of microseconds could lose precision. It is over three years. */
const LONGEST_DELAY_MS = 1e11;

export const timerName = (id: string): string => `timer ${id}`;
export const actorName = (id: string): string => `actor ${id}`;

/** The event types that a machine handles and something outside it could send. */
export const ownEventTypes = (machine: AnyStateMachine): string[] =>
  machine.events.filter((type: string) => !type.startsWith('xstate.'));

export function createTasks({ subjects, actors }: Problem, chart: number, keyOf: KeyOf, note: Note): Tasks {
  const { machine, events } = subjects[chart] as Subject;
  const stimuli = new Map<string, Stimulus>();
  const tasks = new Map<unknown, Task>();
  const afters = new Map(
    allNodes(machine.root).flatMap(({ id, after }) =>
      after.map(({ eventType, delay }) => [eventType, { state: id, delay: String(delay) }] as const),
    ),
  );
  const taskOf = (key: unknown, make: () => Omit<Task, 'key' | 'chart'>): Task =>
    intern(tasks, key, () => ({ key: `${chart}.${tasks.size}`, chart, ...make() }));

  function noteLimits({ id, state, logic }: Invocation, outputsGiven: boolean): void {
    const actor = `The actor "${id}" in ${state.id}`;
    const onDone = state.transitions.get(endingEvent(id, 'done', undefined).type) ?? [];
    if (!outputsGiven && onDone.length > 0) {
      const guarded = onDone.some(({ guard }) => guard !== undefined);
      note('payload', `${actor} was given no output. List its outputs in the actors option.`, guarded);
    }
    if (state.transitions.has(`xstate.snapshot.${id}`))
      note('invoke', `${actor} has an onSnapshot, never taken.`, true);
    if (logic !== undefined && isPromiseLogic(logic)) return;
    const unlisted =
      Array.isArray(events) && ownEventTypes(machine).some((t) => events.every(({ type }) => type !== t));
    note('invoke', `${actor} is not a promise: any events that it sends must be in the events option.`, unlisted);
  }

  return {
    outside: (event) =>
      intern(stimuli, keyOf(event), () => ({
        chart,
        event,
        cause: { kind: 'event', event: toTagged(event) } as StepCause,
      })),
    timer(event, delayMs, id) {
      const after = afters.get(event.type);
      const delayed = after ? `${after.state} has a delay` : `"${event.type}" has a delay`;
      if (!(delayMs >= 0 && delayMs <= LONGEST_DELAY_MS)) {
        note('delay', `${delayed} of ${delayMs} ms, which was taken never to end.`, true);
        return undefined;
      }
      return taskOf(keyOf([event, delayMs, id]), () => {
        const delayUs = Math.round(delayMs * US_PER_MS);
        if (delayUs / US_PER_MS !== delayMs) note('delay', `${delayed} that was rounded to a microsecond.`, false);
        const cause = { kind: 'timer', delayMs, ...(after ?? { event: toTagged(event) }) } as StepCause;
        return {
          name: id === undefined ? id : timerName(id),
          delayUs,
          mustEnd: true,
          endings: [{ chart, event, cause }],
        };
      });
    },
    actor: (invocation) =>
      taskOf(invocation, () => {
        const { id, src, logic } = invocation;
        const given = lookUp(actors, id) ?? lookUp(actors, src) ?? {};
        const { outputs = [undefined], errors = [new Error(`The actor "${id}" failed.`)] } = given;
        noteLimits(invocation, given.outputs !== undefined);
        const ending = (outcome: 'done' | 'error', data: unknown): Stimulus => ({
          chart,
          event: endingEvent(id, outcome, data),
          cause: { kind: 'actor', actor: id, outcome, data: toTagged(data) },
        });
        const endings = [
          ...outputs.map((data) => ending('done', data)),
          ...errors.map((data) => ending('error', data)),
        ];
        const mustEnd = endings.length > 0 && logic !== undefined && isPromiseLogic(logic);
        return { name: actorName(id), delayUs: undefined, mustEnd, endings };
      }),
  };
}
