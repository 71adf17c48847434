// A game's tasks, conditions and services see the agent through this, and never the world's own state.

import { checkNumber, checkVec3, invalidArgument } from '../../../../core/arguments.js';
import { cloneJson, isRecord } from '../../../../core/json.js';
import { memoize } from '../../../../core/memo.js';
import { unknownName } from '../../../../core/names.js';
import { randomFrom, seedRandom } from '../../../../core/random.js';
import { copy, type Vec3 } from '../../../../core/vector.js';
import { bodyInfo } from '../../../kernel/bodies.js';
import type { TreeContext } from '../../../trees/behaviours.js';
import { fixFading } from '../../../trees/blackboard.js';
import { beliefAbout, currentMemory } from '../../perception/index.js';
import { lightAt, placesOf } from '../../places/index.js';
import { attitudeOf } from '../../players/index.js';
import { runGameQuery } from '../../queries/index.js';
import { sendToCharts } from '../charts.js';
import type { AgentContext, AgentExtensions, AgentMovement, AgentSurroundings } from '../extensions.js';
import { AgentReader, SIM, STATE } from '../handle/reader.js';
import { checkProfile, face, orderMove, setProfile, stopMoving } from '../movement.js';
import type { AgentEnvironment, NodePack } from './environment.js';

type Run = TreeContext<AgentEnvironment>;

/** For messages about one task, condition or service. */
type Names = Readonly<Record<'source' | 'blackboardName' | 'memoryName', string>>;

/** Nodes are called very often, so only a few calls can pay for a check. */
const VALUES_CHECKED_PER_CALL = 1;

function movementOf(run: Run): AgentMovement {
  return {
    get status() {
      return run.env.agent.moveStatus;
    },
    moveTo: (position, options) => orderMove(run.env, position, options),
    stop: () => stopMoving(run.env),
    face: (position) => face(run.env, checkVec3(position, 'position')),
    setProfile: (profile) => setProfile(run.env, checkProfile(run.env, profile)),
    reachablePoint(near, radius) {
      const { sim, agent } = run.env;
      const point = sim.space.reachablePoint(
        agent.position,
        checkVec3(near, 'near'),
        checkNumber(radius, 'radius', 0),
        agent.archetype,
      );
      return point && copy(point);
    },
  };
}

/** A player who is not a friend shows only while the agent has them in sight. */
function isKnown({ sim, agent }: AgentEnvironment, id: string): boolean {
  const body = sim.find(id);
  if (body?.kind !== 'player' || attitudeOf(sim, agent.team, body.team) === 'friendly') return true;
  return beliefAbout(agent, id)?.visible === true;
}

function surroundingsOf(run: Run): AgentSurroundings {
  const ends = (from: Vec3, to: Vec3) => [checkVec3(from, 'from'), checkVec3(to, 'to')] as const;
  return {
    lineOfSight: (from, to) => run.env.sim.space.lineOfSight(...ends(from, to)),
    lightAt: (position) => lightAt(run.env.sim, checkVec3(position, 'position')),
    findPath: (from, to) => run.env.sim.space.findPath(...ends(from, to), run.env.agent)?.map(copy),
    soundDistance: (from, to, range) =>
      run.env.sim.space.sound(checkVec3(from, 'from'), checkNumber(range, 'range', 0))(checkVec3(to, 'to')),
    nearby: (position, range) =>
      run.env.sim.space
        .nearby(checkVec3(position, 'position'), checkNumber(range, 'range', 0))
        .filter((body) => isKnown(run.env, body.id))
        .map(bodyInfo),
    places(kind) {
      const places = placesOf(run.env.sim);
      if (!Object.hasOwn(places, kind)) throw unknownName('kind of place', kind, Object.keys(places));
      return cloneJson(places[kind]);
    },
    beliefs: () => cloneJson([...currentMemory(run.env.sim, run.env.agent).beliefs]),
    query: (query, contexts) => runGameQuery(run.env.sim, query, { agent: run.env.agent.id, ...contexts }),
  };
}

/** A tree reuses its own context, so this is made once for each tree. */
const callerOf = memoize((run: Run) => {
  /** What the present call has been given to write to directly. */
  const opened = { blackboard: false, memory: false };
  class Current extends AgentReader {
    protected get [SIM]() {
      return run.env.sim;
    }
    protected get [STATE]() {
      return run.env.agent;
    }
  }
  const context: AgentContext = {
    agent: new Current(),
    movement: movementOf(run),
    surroundings: surroundingsOf(run),
    get: run.get,
    set: run.set,
    get nowMs() {
      return run.nowMs;
    },
    get blackboard() {
      if (!opened.blackboard) fixFading(run.env.blackboard, run.env.compiled.tree.keys, run.nowMs);
      opened.blackboard = true;
      return run.blackboard;
    },
    get params() {
      return run.params;
    },
    get memory() {
      opened.memory = true;
      return run.memory;
    },
    get random() {
      const { sim, agent } = run.env;
      agent.random ??= seedRandom(sim.state.seed, `agent ${agent.id}`);
      return randomFrom(agent.random);
    },
    emit(event) {
      if (typeof event?.type !== 'string' || !event.type.startsWith('game.'))
        throw invalidArgument('An event’s type', 'a string that starts with "game."', event?.type);
      run.env.sim.emit({ agent: run.env.agent.id, ...cloneJson(event, 'An event') });
    },
    send: (event) => void sendToCharts(run.env.sim, run.env.agent, event),
  };
  return (hook: (context: AgentContext) => unknown, { source, blackboardName, memoryName }: Names): unknown => {
    // Cleared first, since the call before may have thrown.
    opened.blackboard = false;
    opened.memory = false;
    const result = hook(context);
    if (opened.blackboard) run.env.sim.checkJson(source, blackboardName, run.env.blackboard, VALUES_CHECKED_PER_CALL);
    if (opened.memory) run.env.sim.checkJson(source, memoryName, run.memory, VALUES_CHECKED_PER_CALL);
    return result;
  };
});

const HOOKS = ['start', 'tick', 'halt', 'stop', 'test'];

function adapt(source: string, definition: unknown): unknown {
  const names = { source, blackboardName: `A blackboard that ${source} uses`, memoryName: `The memory of ${source}` };
  const calling = (hook: (context: AgentContext) => unknown) => (run: Run) => callerOf(run)(hook, names);
  if (typeof definition === 'function') return calling(definition as () => unknown);
  if (!isRecord(definition)) return definition;
  const { params, keepsMemory, check } = definition;
  const hooks = HOOKS.flatMap((name) => {
    const hook = definition[name];
    return typeof hook === 'function' ? [[name, calling(hook.bind(definition))]] : [];
  });
  const checks = typeof check === 'function' && { check: check.bind(definition) };
  return { params, keepsMemory, ...checks, ...Object.fromEntries(hooks) };
}

/** What is malformed stays so, for the compiler to refuse. */
function adaptAll(kind: string, definitions: object = {}): Record<string, never> {
  return Object.fromEntries(
    Object.entries(definitions).map(([name, given]) => [name, adapt(`${kind}.${name}`, given) as never]),
  );
}

export const gameNodes = ({ tasks, conditions, services }: AgentExtensions): NodePack => ({
  tasks: adaptAll('tasks', tasks),
  conditions: adaptAll('conditions', conditions),
  services: adaptAll('services', services),
});
