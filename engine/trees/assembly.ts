import { formatIssue, formatPath, type Issue } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import { lookUp, suggestion } from '../../core/names.js';
import type { BehaviourOptions } from './behaviours.js';
import { BUILT_IN_CONDITIONS, BUILT_IN_TASKS } from './built-ins.js';
import type { Path, Report } from './fields.js';
import { smallHash } from './memory.js';
import type { Node, NodeInfo, Program } from './node.js';
import { readParams } from './params.js';
import type { Site } from './run.js';
import type { Scope } from './scope.js';
import type { Params } from './syntax.js';
import type { TreeOptions } from './tree.js';

export interface Leniency {
  /** Accepts tasks, conditions and services that the options do not have, for when the game's code is not loaded. */
  readonly allowUnknownNames?: boolean;
  /** Accepts undeclared keys, for a subtree checked apart from the trees that use it. */
  readonly allowUnknownKeys?: boolean;
}

const tablesOf = ({ tasks, conditions, services }: TreeOptions) => ({
  task: { ...BUILT_IN_TASKS, ...tasks },
  condition: { ...BUILT_IN_CONDITIONS, ...conditions },
  service: { ...services },
});

/** Where in the definitions a node stands. */
export interface Place {
  readonly path: Path;
  readonly scope: Scope;
  /** The named trees that it is inside, outermost first. */
  readonly within: readonly string[];
  readonly depth: number;
}

export const showPath = (path: Path): string =>
  formatPath(path[0] === 'trees' || path[0] === 'root' ? path : ['root', ...path]);

const HOOKS = { task: ['tick', 'start'], condition: ['test'], service: ['tick', 'start', 'stop'] } as const;

/** One program while it is compiled: its layout so far, and its faults. */
export class Assembly {
  nodes = 0;
  readonly tags = new Set<string>();
  private readonly blank: number[] = [];
  private readonly outline: unknown[] = [];
  private readonly issues = new Map<string, Issue>();
  private dataLength = 0;
  private readonly tables: ReturnType<typeof tablesOf>;

  constructor(
    readonly options: TreeOptions & Leniency,
    /** What the names of its private keys start with. */
    readonly localPrefix: string,
  ) {
    this.tables = tablesOf(options);
  }

  /** A subtree that is used twice has each fault reported once. */
  readonly report: Report = (path, message) => {
    this.issues.set(formatIssue({ path, message }), { path, message });
  };

  /** Reserves cells with these first values, and returns the index of the first. */
  addCells(...initial: number[]): number {
    return this.blank.push(...initial) - initial.length;
  }

  /** Reserves a place in a frame's `data`, and returns its index. */
  addData(): number {
    return this.dataLength++;
  }

  /** Adds to the fingerprint: whatever, if edited, would give a saved memory another meaning. */
  addToShape(...parts: unknown[]): void {
    this.outline.push(parts);
  }

  /** Finds the code that a node names, and checks the node's parameters against it. */
  resolve<Definition extends BehaviourOptions>(
    kind: Site['kind'],
    { name = '', params = {} }: { readonly name?: string; readonly params?: Params },
    { path, scope }: Place,
  ): [Site, Definition] {
    const { allowUnknownNames } = this.options;
    const table = this.tables[kind];
    const found = lookUp<unknown>(table, name);
    const hooks: readonly [string, ...string[]] = HOOKS[kind];
    const given = typeof found === 'function' ? { [hooks[0]]: found } : found;
    const usable = isRecord(given) && hooks.some((hook) => typeof given[hook] === 'function');
    if (found !== undefined && !usable)
      this.report([...path, 'name'], `names the ${kind} "${name}", which has no ${hooks.join(' or ')} function.`);
    else if (found === undefined && name !== '' && !allowUnknownNames)
      this.report([...path, 'name'], `names no known ${kind}: "${name}".${suggestion(name, Object.keys(table))}`);
    const definition = (usable ? given : {}) as Definition;
    const checked = readParams(params, definition, scope, path, this.report);
    return [{ kind, name, path: showPath(path), params: checked, scope, dataAt: this.addData() }, definition];
  }

  /** For a node that calls no code, but reads keys or keeps a memory as a condition does. */
  siteForKeys({ type, path }: NodeInfo, { scope }: Place): Site {
    return { kind: 'condition', name: type, path, params: {}, scope, dataAt: this.addData() };
  }

  finish(root: Node): Program {
    return { root, shape: smallHash(this.outline), blank: this.blank, issues: [...this.issues.values()] };
  }
}
