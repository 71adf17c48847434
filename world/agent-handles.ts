import { agentCommands, findAgent, spawnSchema } from '../systems/agents/commands.js';
import type { SpawnOptions } from '../systems/agents/lifecycle.js';
import { type AgentState, HANDLE } from '../systems/agents/state.js';
import { parseArgument } from '../systems/schema.js';
import { AgentHandle } from './agent-handle.js';
import type { Agent } from './agent-handle-types.js';
import type { Engine } from './engine.js';

export interface AgentHandles {
  spawn(archetype: string, options?: SpawnOptions): Agent;
  /** Throws if there is none. */
  agent(id: string): Agent;
  /** Whether a player or an agent has this id. */
  has(id: string): boolean;
  /** In the order of spawning, the dead included. */
  readonly agents: readonly Agent[];
}

export function createAgentHandles(engine: Engine): AgentHandles {
  const { sim } = engine;
  function handleOf(state: AgentState): Agent {
    state[HANDLE] ??= new AgentHandle(engine, state);
    return state[HANDLE] as Agent;
  }
  return {
    spawn(archetype, options = {}) {
      const plain = parseArgument(spawnSchema, options, 'options');
      return handleOf(engine.run(agentCommands.spawn, { archetype, options: plain }));
    },
    agent: (id) => handleOf(findAgent(sim, id)),
    has: (id) => sim.find(id) !== undefined,
    get agents() {
      return sim.state.agents.map(handleOf);
    },
  };
}
