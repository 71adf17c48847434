// The one rule for skipping work. A part of an agent's turn that has nothing to do sleeps until its own deadline, until
// what it watches for comes near, or until `wake` says that something has changed. A tree has nothing to do while its
// running nodes are all stock ones that merely wait.
// Sleep is not saved. A loaded world starts awake, so the tests that load at every tick prove that skipped work is idle.

import type { Vec3 } from '../../../core/vector.js';
import type { Sleep } from '../../space/bodies/sleep.js';
import type { Run } from '../../trees/run.js';
import type { Simulation } from './scope.js';
import type { AgentState } from './state.js';
import { dueGroup, seatOf } from './update-groups.js';

export { type Sleep, wake } from '../../space/bodies/sleep.js';

export const THINKING = 'thinking';

/** Calls `work`, in order of serial, for each agent whose turn it is and who is not asleep to this duty. */
export function attendTo(
  sim: Simulation,
  duty: string,
  watched: readonly { readonly position: Vec3 }[],
  work: (agent: AgentState) => Sleep,
): void {
  const group = dueGroup(sim);
  if (group === undefined) return;
  const { agents, crowd } = group;
  const { untilMs, ranges } = group.alarmsOf(duty);
  const { timeMs } = sim.state;
  crowd.measureTo(watched);
  for (let index = 0; index < agents.length; index++) {
    const range = ranges[index] as number;
    if (timeMs < (untilMs[index] as number) && (crowd.gaps[index] as number) > range * range) continue;
    const sleep = work(agents[index] as AgentState);
    untilMs[index] = sleep.untilMs;
    ranges[index] = sleep.range;
  }
}

export function isAsleep(sim: Simulation, agent: AgentState, duty = THINKING): boolean {
  const seat = seatOf(agent);
  return seat !== undefined && sim.state.timeMs < (seat.group.alarmsOf(duty).untilMs[seat.index] as number);
}

/** For a stock task that allows sleep: its tree is ticked again by this time. */
export const wakeAt = (context: object, timeMs: number): void => (context as Run).setDeadline(timeMs);
