import type { Simulation } from '../simulation.js';
import type { AgentState } from './state.js';

interface Schedule {
  turns: AgentState[][];
  /** What `turns` was built from: any spawn or removal changes one of the two. */
  nextSerial: number;
  count: number;
}

const createSchedule = (): Schedule => ({ turns: [], nextSerial: -1, count: -1 });

export function ticksPerTurn({ content }: Simulation): number {
  return Math.max(1, Math.round(content.agents.thinkMs / content.tickMs));
}

/** The agents whose turn it is to sense and think. They are staggered by serial, so that every tick costs the same. */
export function dueAgents(sim: Simulation): readonly AgentState[] {
  const schedule = sim.local(createSchedule);
  const { agents, nextSerial, tick } = sim.state;
  const period = ticksPerTurn(sim);
  if (schedule.nextSerial !== nextSerial || schedule.count !== agents.length) {
    schedule.turns = [];
    for (const agent of agents) {
      const turn = schedule.turns[agent.serial % period] ?? [];
      turn.push(agent);
      schedule.turns[agent.serial % period] = turn;
    }
    schedule.nextSerial = nextSerial;
    schedule.count = agents.length;
  }
  return schedule.turns[tick % period] ?? [];
}
