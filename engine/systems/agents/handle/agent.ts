import type { AnyEventObject } from 'xstate';
import { checkVec3 } from '../../../../core/arguments.js';
import { GloamError } from '../../../../core/errors.js';
import { cloneJson, type Json } from '../../../../core/json.js';
import { unknownName } from '../../../../core/names.js';
import type { Vec3 } from '../../../../core/vector.js';
import type { OverrideMode } from '../../../../machines/controller/context.js';
import { explainSight, findPerceivable, type SightExplanation } from '../../perception/index.js';
import { type AgentForceOptions, agentCommands as commands } from '../commands.js';
import type { MoveOptions } from '../extensions.js';
import { fixFadingKeys } from '../fading.js';
import type { AgentReport } from '../health.js';
import { isDown } from '../lookup.js';
import type { Command, Engine, Simulation } from '../scope.js';
import { sensesOf } from '../senses.js';
import type { AgentState } from '../state.js';
import { mappedVariant, soundVariant } from '../variants.js';
import { type AgentExplanation, explainAgent } from './explain.js';
import { AgentReader, SIM, STATE } from './reader.js';
import type { Agent, SightCone } from './types.js';

/** A game's own vector may be a class instance, which a journal could not record. */
const poseOf = (position: Vec3, facing: Vec3 | undefined) => ({
  position: checkVec3(position, 'position'),
  ...(facing !== undefined && { facing: checkVec3(facing, 'facing') }),
});

export class AgentHandle extends AgentReader implements Agent {
  readonly #engine: Engine;
  readonly #state: AgentState;

  constructor(engine: Engine, state: AgentState) {
    super();
    this.#engine = engine;
    this.#state = state;
  }

  protected get [SIM](): Simulation {
    return this.#engine.sim;
  }
  protected get [STATE](): AgentState {
    return this.#state;
  }
  get isRemoved(): boolean {
    return this[SIM].find(this.id) !== this.#state;
  }
  get isRunning(): boolean {
    return this.#state.running;
  }
  get blackboard(): Readonly<Record<string, Json>> {
    const values = cloneJson(this.#state.blackboard, 'The blackboard');
    fixFadingKeys(this[SIM], this.#state, values);
    return Object.freeze(values) as Record<string, Json>;
  }
  get cues(): Agent['cues'] {
    return this.#state.cues.flatMap(({ name, token, answer }) => (answer === null ? { cue: name, token } : []));
  }
  get sight(): SightCone {
    const { enabled, range, loseSightRange, halfAngle, peripheralAngle, verticalAngle } = sensesOf(
      this[SIM],
      this.#state,
    ).sight;
    const sees = enabled && !isDown(this) && this.mode !== 'stunned';
    const ranges = sees ? { range, loseSightRange: Math.max(range, loseSightRange) } : { range: 0, loseSightRange: 0 };
    return { ...ranges, halfAngle, peripheralAngle, verticalAngle };
  }

  report(report: AgentReport): void {
    this.#run(commands.report, { report });
  }
  force(mode: OverrideMode, options: AgentForceOptions = {}): void {
    this.#run(commands.force, { mode, options });
  }
  release(key: string): boolean {
    return this.#run(commands.release, { key });
  }
  finish(token: number, result: 'success' | 'failure' = 'success'): boolean {
    // An animation often ends after its agent has gone.
    if (this.isRemoved || !Number.isFinite(token)) return false;
    return this.#run(commands.finish, { token, result });
  }
  send(event: AnyEventObject): boolean {
    return this.#run(commands.send, { event });
  }
  inject(tag: string, tree: string | null): void {
    this.#run(commands.inject, { tag, tree });
  }
  start(): void {
    this.#run(commands.run, { running: true });
  }
  stop(): void {
    this.#run(commands.run, { running: false });
  }
  setKey(key: string, value: unknown): void {
    this.#run(commands.setKey, { key, value });
  }
  setVariant(variant: string): void {
    this.#run(commands.setVariant, { variant });
  }
  resetVariant(): void {
    this.#run(commands.setVariant, { variant: null });
  }
  variantFor(playstyle: string): string | null {
    return soundVariant(this[SIM], this.archetype, mappedVariant(this[SIM], this.archetype, playstyle));
  }
  setRoute(route: string | null): void {
    this.#run(commands.setRoute, { route });
  }
  setPost(position: Vec3, facing?: Vec3): void {
    this.#run(commands.setPost, poseOf(position, facing));
  }
  place(position: Vec3, facing?: Vec3): void {
    this.#run(commands.place, poseOf(position, facing));
  }
  moveTo(position: Vec3, options: MoveOptions = {}): void {
    this.#run(commands.moveTo, { position: checkVec3(position, 'position'), options });
  }
  explain(): AgentExplanation {
    return explainAgent(this[SIM], this.#present());
  }
  explainSight(target: string): SightExplanation {
    const sim = this[SIM];
    const agent = this.#present();
    const thing = findPerceivable(sim, target);
    if (thing !== undefined) return explainSight(sim, agent, thing);
    const known = [...sim.state.players, ...sim.state.agents].map(({ id }) => id);
    throw unknownName('player or agent', target, known);
  }

  /** The fields are getters, which a log would otherwise leave out. */
  toJSON(): object {
    const { id, archetype, mode, fear, awareness, target, health, variant, position, facing } = this;
    return { id, archetype, mode, fear, awareness, target, health, variant, position, facing };
  }
  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return this.toJSON();
  }

  #present(): AgentState {
    if (this.isRemoved) throw new GloamError('removed', `The agent "${this.id}" has been removed from the world.`);
    return this.#state;
  }

  #run<Args, Result>(command: Command<Args & { agent: string }, Result>, args: NoInfer<Args>): Result {
    return this.#engine.run(command, { agent: this.#present().id, ...args });
  }
}
