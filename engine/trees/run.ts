import { invalidArgument } from '../../core/arguments.js';
import { GloamError, messageOf } from '../../core/errors.js';
import { type Fading, fadedAt } from '../../core/fading.js';
import { scramble } from '../../core/hash.js';
import { cloneJson, type Json, sameJson } from '../../core/json.js';
import { isSafeKey, lookUp, unknownName } from '../../core/names.js';
import type { NodeMemory, TreeContext, TreeEnvironment } from './behaviours.js';
import { type Blackboard, holds, initialValue, isFading, KEY_TYPES } from './blackboard.js';
import { type Frame, store, type TreeMemory } from './memory.js';
import type { Binding, Scope } from './scope.js';
import type { Params } from './syntax.js';
import type { TreeFault } from './tree.js';

/** One use of a task, condition or service in a tree. */
export interface Site {
  readonly kind: 'task' | 'condition' | 'service';
  readonly name: string;
  readonly path: string;
  readonly params: Params;
  readonly scope: Scope;
  /** Its place in a frame's `data`. */
  readonly dataAt: number;
  /** For a service: the time between its runs, or 0 if it runs on every tick. */
  readonly intervalMs?: number;
}

/** One `tick`, `halt` or `inject` in progress, and the context that it hands to tasks. It is reused, so a tick allocates nothing. */
export class Run implements TreeContext {
  /** The task, condition or service being called. */
  declare site: Site;
  declare env: TreeEnvironment;
  /** A field, because a getter would box a fractional time on every read. */
  nowMs = 0;
  /** The earliest deadline of the nodes run so far in this tick, or 0 if the tree must stay awake. */
  idleUntilMs = 0;
  declare root: TreeMemory;
  /** The root's, or that of the injected tree being run. */
  declare frame: Frame;
  faults: TreeFault[] | undefined;
  /** Halts and injections that this memory's own tasks asked for. */
  deferred: (() => void)[] | undefined;
  /** Injections to take out once the tick is over, since another slot of the same tag may be running one. */
  unfit: Record<string, null> | undefined;
  private view: Blackboard | undefined;

  get params(): Params {
    return this.site.params;
  }

  get blackboard(): Blackboard {
    if (this.site.scope.direct) return this.env.blackboard;
    this.view ??= this.createView();
    return this.view;
  }

  get memory(): NodeMemory {
    const { frame, site } = this;
    if (site.dataAt >= frame.data.length || frame.data[site.dataAt] === null) store(frame, site.dataAt, {});
    return frame.data[site.dataAt] as NodeMemory;
  }

  // These three are arrow functions so that a task can destructure them.
  readonly get = (key: string | undefined): unknown => (key === undefined ? null : (this.read(key) ?? null));

  readonly set = (key: string | undefined, value: unknown = null): void => {
    if (key === undefined) return;
    const { bindings, open } = this.site.scope;
    const binding = bindings.get(key);
    if (binding === undefined && !(open && isSafeKey(key))) throw unknownName('blackboard key', key, bindings.keys());
    if (sameJson(value, this.stored(key))) return;
    const type = binding?.declaration?.type ?? 'json';
    if (!holds(type, value)) throw invalidArgument(`The key "${key}"`, KEY_TYPES[type].wanted, value);
    this.write(key, cloneJson(value, `The key "${key}"`));
  };

  /** Sets a key to a number that fades. The tree may then sleep for as long as no node reads it. */
  setFading(key: string, fading: Fading): void {
    const binding = this.site.scope.bindings.get(key);
    // What a service with an interval writes must hold still until its next run.
    if (this.site.intervalMs || binding === undefined || binding.local || !isFading(binding.declaration?.type, fading))
      this.set(key, this.sample(fading));
    else if (fading[0] === 0) this.set(key, 0);
    else if (!sameJson(fading, this.stored(key))) this.write(key, fading);
  }

  readonly draw = (): number => {
    this.root.seed = (this.root.seed + 0x278dde6d) & 0x3fffffff;
    return (scramble(this.root.seed) >>> 0) / 0x1_0000_0000;
  };

  /** A node is waiting for this time, so the tree may sleep no later. */
  setDeadline(timeMs: number): void {
    this.idleUntilMs = timeMs > 0 ? Math.min(this.idleUntilMs, timeMs) : 0;
  }

  /** This tick changed something, or ran code that might, so the next must not be skipped. */
  stayAwake(): void {
    this.idleUntilMs = 0;
  }

  report({ kind, name, path }: { kind: string; name: string; path: string }, cause: unknown): void {
    const message = `The ${kind} "${name}" at ${path} failed: ${messageOf(cause)}`;
    this.stayAwake();
    this.faults ??= [];
    this.faults.push({ error: new GloamError('extension-failed', message, { cause }), path, name });
  }

  private read(key: string): unknown {
    const value = this.stored(key);
    if (!Array.isArray(value)) return value;
    return isFading(this.site.scope.bindings.get(key)?.declaration?.type, value) ? this.sample(value) : value;
  }

  /** A tree that has used a fading number stays awake until that stops changing. */
  private sample(fading: Fading): number {
    const value = fadedAt(fading, this.nowMs);
    if (value > 0 && fading[1] > 0) this.stayAwake();
    return value;
  }

  private stored(key: string): unknown {
    const { scope } = this.site;
    if (scope.direct) {
      // Quicker than `lookUp`, and as safe: all else that an object inherits is a function.
      const value = this.env.blackboard[key];
      return typeof value === 'function' || key === '__proto__' ? undefined : value;
    }
    const binding = scope.bindings.get(key);
    if (binding === undefined) return lookUp(this.env.blackboard, key);
    return (binding.local ? this.localsWith(binding) : this.env.blackboard)[binding.key];
  }

  private write(key: string, value: unknown): void {
    this.stayAwake();
    const binding = this.site.scope.bindings.get(key);
    if (binding?.local) this.localsWith(binding)[binding.key] = (value ?? null) as Json;
    else this.env.blackboard[binding?.key ?? key] = value;
  }

  private localsWith({ key, declaration }: Binding): Record<string, Json> {
    this.root.locals ??= {};
    const { locals } = this.root;
    if (locals[key] === undefined) locals[key] = declaration ? initialValue(declaration) : null;
    return locals;
  }

  private createView(): Blackboard {
    const keys = () => [...new Set([...Object.keys(this.env.blackboard), ...this.site.scope.bindings.keys()])];
    const write = (key: string | symbol, value: unknown) => {
      if (typeof key === 'string') this.write(key, value);
      return typeof key === 'string';
    };
    return new Proxy<Blackboard>(
      {},
      {
        get: (_, key) => (typeof key === 'string' ? this.read(key) : undefined),
        set: (_, key, value) => write(key, value),
        deleteProperty: (_, key) => write(key, null),
        has: (_, key) => keys().includes(key as string),
        ownKeys: keys,
        getOwnPropertyDescriptor: (_, key) =>
          keys().includes(key as string)
            ? { value: this.read(key as string), enumerable: true, configurable: true, writable: true }
            : undefined,
      },
    );
  }
}
