// The peers' chart and tree. One machine serves every actor, and the tree's definition is parsed once.
import { convertMDSLToJSON } from 'mistreevous';
import { setup } from 'xstate';
import { RULES } from './scenario.js';

export type Sign = 'suspected' | 'seen' | 'reached' | 'lost' | 'renewed';

const giveUp = { [RULES.giveUpMs]: 'routine' };

export const peerMachine = setup({ types: { events: {} as { type: Sign } } }).createMachine({
  initial: 'routine',
  on: { seen: '.chasing', reached: '.attacking' },
  states: {
    routine: { on: { suspected: 'investigating', renewed: 'investigating' } },
    investigating: { after: giveUp, on: { renewed: { target: 'investigating', reenter: true } } },
    searching: { after: giveUp, on: { renewed: { target: 'searching', reenter: true } } },
    chasing: { on: { lost: 'searching' } },
    attacking: { on: { lost: 'searching' } },
  },
});

const pause = `wait [${RULES.pauseMs}]`;

export const peerTree = convertMDSLToJSON(`root {
  selector {
    selector while(IsEngaged) {
      ${pause} while(IsAttacking)
      action [Chase] until(IsAttacking)
    }
    sequence while(IsAlert) { action [Inspect] ${pause} }
    sequence while(IsCalm) { action [WalkOut] ${pause} action [WalkBack] ${pause} }
  }
}`);

/** Deadlines in one bucket for each tick, so that starting, cancelling and firing are all constant time. */
export function createPeerClock(tickMs: number) {
  const buckets = new Map<number, { fire?: () => void }[]>();
  let tick = 0;
  return {
    setTimeout(fire: () => void, delayMs: number) {
      const timer = { fire };
      const due = tick + Math.ceil(delayMs / tickMs);
      const bucket = buckets.get(due);
      if (bucket) bucket.push(timer);
      else buckets.set(due, [timer]);
      return timer;
    },
    clearTimeout(timer: { fire?: () => void }) {
      timer.fire = undefined;
    },
    advance() {
      tick++;
      for (const timer of buckets.get(tick) ?? []) timer.fire?.();
      buckets.delete(tick);
    },
  };
}
