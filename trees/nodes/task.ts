import { invalidArgument } from '../../core/arguments.js';
import type { TaskDefinition } from '../behaviours.js';
import { forget } from '../memory.js';
import type { Run, Site } from '../run.js';
import { Failure, Node, type NodeInfo, type Result, Running, Success, Threw } from './node.js';

function resultOf(status: unknown): Result {
  if (status === 'running') return Running;
  if (status === 'success') return Success;
  if (status === 'failure') return Failure;
  throw invalidArgument(
    'Its result',
    '"running", "success" or "failure"',
    status instanceof Promise ? 'a promise' : status,
  );
}

export class TaskNode extends Node {
  constructor(
    info: NodeInfo,
    private readonly site: Site,
    private readonly task: TaskDefinition,
  ) {
    super(info, []);
  }

  tick(run: Run): Result {
    const { at, task } = this;
    const { cells } = run.frame;
    run.site = this.site;
    let result: Result;
    try {
      result = cells[at] === Running && task.tick !== undefined ? resultOf(task.tick(run)) : this.start(run);
      cells[at] = result;
    } catch (error) {
      run.report(this.site, error);
      result = Failure;
      cells[at] = Threw;
    }
    if (result !== Running) this.end(run);
    else if (task.steady !== true) run.stir();
    return result;
  }

  protected override interrupt(run: Run): void {
    run.site = this.site;
    try {
      this.task.halt?.(run);
    } catch (error) {
      run.report(this.site, error);
    }
    this.end(run);
  }

  private start(run: Run): Result {
    const { task } = this;
    run.stir();
    const early = task.start?.(run);
    if (early === 'success' || early === 'failure' || early instanceof Promise) return resultOf(early);
    return task.tick === undefined ? Success : resultOf(task.tick(run));
  }

  private end(run: Run): void {
    run.stir();
    if (!this.task.keepsMemory) forget(run.frame, this.site.dataAt);
  }
}
