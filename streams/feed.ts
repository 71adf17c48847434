import type { AnyActorRef, EventObject } from 'xstate';

/** A subscriber that gives each event of a stream to these actors. A chart ignores the events that it has no use for. */
export function feed(...actors: readonly AnyActorRef[]): (event: EventObject) => void {
  return (event) => {
    for (const actor of actors) actor.send(event);
  };
}
