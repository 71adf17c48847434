import type { ChartState } from '../../../core/charts/state.js';
import { copy, normalize, type Vec3 } from '../../../core/vector.js';
import { createPerceptionMemory } from '../../../streams/perception/memory.js';
import { SLEEP, wake } from '../../space/bodies/sleep.js';
import type { Blackboard } from '../../trees/blackboard.js';
import { currentMemory } from '../perception/index.js';
import { forgetQueries } from '../queries/index.js';
import { controllerKind, fearKind, passOn, placeIn } from './charts.js';
import { compiledOf } from './content/compiled.js';
import { NO_CUES } from './cues.js';
import { fixFadingKeys } from './fading.js';
import { packPost } from './movement.js';
import type { Simulation } from './scope.js';
import { noteTeam } from './senses.js';
import { enemyScale } from './slice.js';
import { haltTree } from './slots.js';
import { type AgentState, HANDLE } from './state.js';
import { applyVariant, mappedVariant, nearestPlayer, playstyleFor } from './variants.js';

export interface SpawnOptions {
  /** By default, the archetype's name and a number. */
  readonly id?: string;
  /** This and `facing` are also its post. By default it faces +z, and its post is where the host first reports it. */
  readonly position?: Vec3;
  readonly facing?: Vec3;
  /** The id of a route to patrol. */
  readonly route?: string;
  /** The ids of the locked doors that it can open. */
  readonly doorKeys?: readonly string[];
  /** In place of the archetype's. */
  readonly team?: string;
  /** Initial values, over the archetype's. */
  readonly blackboard?: Readonly<Blackboard>;
}

/** Stands in until the agent exists, since a chart is started for its owner. */
const UNSTARTED: ChartState = Object.freeze({ value: '', context: null, history: {}, timers: [] });

function freshId(sim: Simulation, archetype: string): string {
  let number = sim.state.nextSerial + 1;
  while (sim.find(`${archetype}-${number}`) !== undefined) number++;
  return `${archetype}-${number}`;
}

/** Given from the start, so that all agents have one shape. V8 reads objects of many shapes several times slower. */
export const UNSET_FIELDS = {
  held: undefined,
  doorKeys: undefined,
  keenness: undefined,
  dulled: undefined,
  detour: undefined,
  [HANDLE]: undefined,
  [SLEEP]: undefined,
};

export function spawnAgent(sim: Simulation, archetypeName: string, options: SpawnOptions): AgentState {
  const { archetype, tree, controller, fear } = compiledOf(sim, { archetype: archetypeName, variant: null });
  const id = options.id ?? freshId(sim, archetypeName);
  const serial = sim.admit(id);
  const position = copy(options.position ?? { x: 0, y: 0, z: 0 });
  const facing = (options.facing && normalize(options.facing)) ?? { x: 0, y: 0, z: 1 };
  const health = archetype.health * enemyScale(sim).health;
  // Tried first, so that a game's chart that cannot start leaves no half-made agent.
  const [first, firstFear] = [controller.start(sim.state.timeMs).step, fear.start(sim.state.timeMs).step];
  const { group, leaf: mode } = placeIn(first.value);
  const agent: AgentState = {
    id,
    kind: 'agent',
    archetype: archetypeName,
    position,
    facing,
    serial,
    radius: archetype.radius,
    height: archetype.height,
    moveStatus: 'idle',
    motion: null,
    crossing: null,
    team: options.team ?? archetype.team,
    health,
    maxHealth: health,
    mode,
    group,
    fear: placeIn(firstFear.value).leaf,
    running: true,
    perception: createPerceptionMemory(),
    controllerChart: UNSTARTED,
    fearChart: UNSTARTED,
    modeCause: null,
    modeSinceMs: sim.state.timeMs,
    fearCause: null,
    fearSinceMs: sim.state.timeMs,
    blackboard: tree.createBlackboard({ ...archetype.blackboard, ...options.blackboard }),
    memory: tree.createMemory(`${sim.state.seed} ${id}`),
    injected: null,
    variant: null,
    pinned: false,
    playstyle: null,
    random: null,
    post: options.position === undefined ? null : packPost(position, facing),
    route: options.route ?? null,
    waypoint: -1,
    heading: 1,
    profile: 'walk',
    cues: NO_CUES,
    swinging: false,
    fight: null,
    ...UNSET_FIELDS,
  };
  if (options.doorKeys !== undefined) agent.doorKeys = [...options.doorKeys];
  agent.blackboard.mode = agent.mode;
  agent.blackboard.fear = agent.fear;
  noteTeam(sim, agent.team);
  sim.addBody(agent);
  agent.controllerChart = sim.charts.start(controllerKind, agent);
  agent.fearChart = sim.charts.start(fearKind, agent);
  sim.emit({ type: 'agent.spawned', agent: id, archetype: archetypeName, position: copy(position) });
  agent.playstyle = playstyleFor(sim, agent, nearestPlayer(sim.state.players, agent));
  applyVariant(sim, agent, mappedVariant(sim, archetypeName, agent.playstyle), true);
  passOn(sim, 'controller', agent, first.emitted);
  passOn(sim, 'fear', agent, firstFear.emitted);
  if (!archetype.autoStart) setRunning(sim, agent, false);
  return agent;
}

export function setRunning(sim: Simulation, agent: AgentState, running: boolean): void {
  if (agent.running === running) return;
  agent.running = running;
  wake(agent);
  if (!running) haltTree(sim, agent);
  sim.charts.send(controllerKind, agent, { type: running ? 'agent.started' : 'agent.stopped' });
}

export function removeAgent(sim: Simulation, agent: AgentState): void {
  agent.running = false;
  fixFadingKeys(sim, agent);
  haltTree(sim, agent);
  // One of its own tasks may have removed it while being halted.
  if (sim.find(agent.id) !== agent) return;
  sim.charts.stop(controllerKind, agent);
  sim.charts.stop(fearKind, agent);
  forgetQueries(sim, agent.id);
  // Its handle keeps the last amounts.
  agent.perception = currentMemory(sim, agent);
  sim.removeBody(agent);
  sim.emit({ type: 'agent.removed', agent: agent.id });
}
