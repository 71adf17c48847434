// How much of some work is xstate's own transitions, by V8's sampling profiler. A clock around each transition would cost
// a good part of what it measures, and would count the checker's wrappers, which xstate calls, as xstate's.
import type { Profiler } from 'node:inspector';
import { Session } from 'node:inspector/promises';

const SAMPLE_US = 250;
const isXstate = ({ callFrame }: Profiler.ProfileNode): boolean => callFrame.url.includes('/node_modules/xstate/');

/**
 * A sample counts if the code that is running is xstate's, and a machine's `transition` is on the stack. Every other
 * sample counts against it, the machine's own functions and all garbage collection included, so this is a lower bound.
 * Profiling slows the work, so time it in another run.
 */
export async function shareOfTransitions(work: () => void): Promise<number> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: SAMPLE_US });
  await session.post('Profiler.start');
  work();
  const { nodes } = (await session.post('Profiler.stop')).profile;
  session.disconnect();

  const byId = new Map(nodes.map((node) => [node.id, node]));
  let [inside, all] = [0, 0];
  function count(node: Profiler.ProfileNode, isBelowTransition: boolean): void {
    const isInTransition = isBelowTransition || (isXstate(node) && node.callFrame.functionName === 'transition');
    const samples = node.hitCount ?? 0;
    all += samples;
    if (isInTransition && isXstate(node)) inside += samples;
    for (const id of node.children ?? []) count(byId.get(id) as Profiler.ProfileNode, isInTransition);
  }
  count(nodes[0] as Profiler.ProfileNode, false);
  return inside / all;
}
