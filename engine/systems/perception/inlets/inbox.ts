import type { Sensation } from '../../../../streams/perception/memory.js';
import { wake } from '../../../space/bodies/sleep.js';
import type { Observer } from '../kinds.js';

/** While the clock is stopped an inbox is never emptied, so it needs a limit. */
const INBOX_SIZE = 32;

/** The weakest of the commonest kind, so that a flood of one thing, such as breaking glass, drowns out nothing else. */
function leastMissed(inbox: readonly Sensation[]): number {
  const counts = inbox.map(() => 0);
  const kinds = inbox.map((one) =>
    inbox.findIndex(({ sense, source }) => sense === one.sense && source === one.source),
  );
  for (const kind of kinds) (counts[kind] as number)++;
  const worth = inbox.map(({ strength }, at) => Math.min(strength, 1) - 2 * (counts[kinds[at] as number] as number));
  return worth.indexOf(Math.min(...worth));
}

/** Leaves a sudden sensation, such as a sound, for the observer's next turn. */
export function post(observer: Observer, sensation: Sensation): void {
  const { perception: memory } = observer;
  if (memory.inbox === null) wake(observer);
  memory.inbox ??= [];
  if (memory.inbox.push(sensation) > INBOX_SIZE) memory.inbox.splice(leastMissed(memory.inbox), 1);
}
