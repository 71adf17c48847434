import { checkDuration, invalidArgument } from '../../core/arguments.js';
import { clockRuns, splitIntoTicks } from '../../core/clock.js';
import { GloamError, messageOf } from '../../core/errors.js';
import { cloneJson } from '../../core/json.js';
import { unknownName } from '../../core/names.js';
import type { Body } from '../space/space.js';
import type { KernelEvent, Stamped } from './events.js';
import { Publisher } from './publisher.js';
import type { Runtime } from './runtime.js';
import type { Simulation } from './simulation.js';
import type { Command, EnginePort } from './system.js';

/** Told of what changes a world, once it has happened and before its events go out. */
export interface Observer {
  /** The state is about to change: by a tick, a command or a rewind. */
  changing?(): void;
  /** A tick is about to run. */
  starting?(): void;
  emitted?(event: Stamped<KernelEvent>): void;
  removed?(body: Body): void;
  ticked?(): void;
  commanded?(name: string, args: unknown): void;
}

function asGloamError(cause: unknown): GloamError {
  if (cause instanceof GloamError) return cause;
  return new GloamError('internal', `The world could not go on: ${messageOf(cause)}`, { cause });
}

/** The one door into a world: every handle gives its commands here, and reads `sim`. */
export class Engine<Sim extends Simulation = Simulation> implements EnginePort<Sim> {
  readonly publisher: Publisher;
  readonly observers = new Set<Observer>();
  /** Inside a tick or a command. */
  busy = false;
  ticking = false;
  private disposed = false;
  private readonly commands: ReadonlyMap<string, Command<Sim, never, unknown>>;

  constructor(readonly sim: Sim & Runtime) {
    this.commands = new Map(
      sim.allSystems.flatMap(({ commands = [] }) => commands.map((command) => [command.name, command])),
    );
    sim.emitted = (event) => {
      for (const observer of this.observers) observer.emitted?.(event);
    };
    sim.removed = (body) => {
      for (const observer of this.observers) observer.removed?.(body);
    };
    this.publisher = new Publisher(sim, (name, args) => this.execute(this.command(name), args));
  }

  get delivering(): boolean {
    return this.publisher.delivering && !this.busy;
  }

  command(name: string): Command<Sim, unknown, unknown> {
    const command = this.commands.get(name);
    if (command === undefined) throw unknownName('command', name, this.commands.keys());
    return command;
  }

  run<Args, Result>(command: Command<Sim, Args, Result>, args: Args): Result {
    this.checkAlive();
    if (this.sim.hostLine.calling) {
      throw new GloamError(
        'reentrant-call',
        `A host cannot give ${command.name} while the world is calling it: a replay has no host. Use a listener.`,
      );
    }
    // A game's own system or task gives this command again in a replay, so it is part of the tick and is not recorded.
    if (this.busy) return this.sim.hostLine.tolerating('all', () => command.run(this.sim, args));
    if (this.publisher.delivering) {
      this.publisher.admitCommand();
      return this.execute(command, args);
    }
    this.publisher.publish();
    const result = this.execute(command, args);
    this.publisher.publish();
    this.publisher.announceChange();
    return result;
  }

  defer<Args>(command: Command<Sim, Args, unknown>, args: Args): void {
    this.checkAlive();
    this.publisher.admitCommand();
    this.sim.state.deferred.push({ command: command.name, args: cloneJson(args, `The arguments of ${command.name}`) });
  }

  listen(type: string, listener: () => void, end?: () => void): () => void {
    return this.publisher.events.add(type, listener, end);
  }

  step(ticks: number): void {
    this.checkOutside('step');
    if (!Number.isSafeInteger(ticks) || ticks < 0) throw invalidArgument('ticks', 'a whole number of 0 or more', ticks);
    this.publisher.publish();
    for (let done = 0; done < ticks && !this.disposed && clockRuns(this.sim.state.phase); done++) {
      this.tick();
      this.publisher.publish();
    }
    if (ticks > 0) this.publisher.announceChange();
  }

  update(elapsedMs: number): void {
    this.checkOutside('update');
    const { state, content } = this.sim;
    checkDuration(elapsedMs, 'elapsedMs');
    if (!clockRuns(state.phase)) return;
    const { ticks, remainderMs } = splitIntoTicks(state.remainderMs + elapsedMs, content);
    state.remainderMs = remainderMs;
    this.step(ticks);
  }

  dispose(): void {
    this.disposed = true;
    this.observers.clear();
    this.sim.state.deferred.length = 0;
    this.publisher.events.end();
    this.publisher.chartSteps.end();
    this.publisher.streamEvents.end();
    this.publisher.changes.end();
  }

  /** Runs work during which the state is not whole. */
  within<Result>(work: () => Result): Result {
    for (const observer of this.observers) observer.changing?.();
    this.busy = true;
    try {
      return work();
    } catch (error) {
      throw asGloamError(error);
    } finally {
      this.busy = false;
      this.sim.hostLine.tolerance = 'none';
    }
  }

  /** Throws in the middle of a tick or a command, when the state is not whole. */
  checkSettled(what: string): void {
    if (this.busy) throw new GloamError('reentrant-call', `${what} cannot be called from a system, a task or a host.`);
  }

  checkOutside(what: string): void {
    this.checkAlive();
    this.checkSettled(what);
    if (this.publisher.delivering) throw new GloamError('reentrant-call', `${what} cannot be called from a listener.`);
  }

  private tick(): void {
    for (const observer of this.observers) {
      observer.changing?.();
      observer.starting?.();
    }
    this.busy = true;
    this.ticking = true;
    this.sim.hostLine.tolerance = 'orders';
    try {
      this.sim.tick();
    } catch (error) {
      throw asGloamError(error);
    } finally {
      this.busy = false;
      this.ticking = false;
      this.sim.hostLine.tolerance = 'none';
      for (const observer of this.observers) observer.ticked?.();
    }
  }

  private checkAlive(): void {
    if (this.disposed) throw new GloamError('disposed', 'This world has been disposed of.');
  }

  private execute<Args, Result>(command: Command<Sim, Args, Result>, args: Args): Result {
    const result = this.within(() => {
      const { hostLine } = this.sim;
      hostLine.tolerance = command.asksHostFirst ? 'none' : 'all';
      const answer = command.run(this.sim, args);
      hostLine.tolerance = 'all';
      this.sim.react();
      this.sim.charts.sweep();
      return answer;
    });
    for (const observer of this.observers) observer.commanded?.(command.name, command.recorded?.(args) ?? args);
    return result;
  }
}
