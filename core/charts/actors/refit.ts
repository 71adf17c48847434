// Fits each running actor of a saved chart to its newer machine: new timeouts and keys as for any chart, and new invocations.
import type { AnyStateMachine } from 'xstate';
import { memoize } from '../../memo.js';
import { createGapFinder, type Gap, type GapFinder } from '../gaps.js';
import type { ChartPosition, ChartState } from '../state.js';
import { startTimer } from '../timers.js';
import { activeNodesOf, INIT_EVENT_TYPE } from '../xstate-internals.js';
import { ROOT } from './family.js';
import { stepperOf } from './position.js';
import { Session } from './session.js';
import { type Child, childrenOf } from './sources.js';

/** A chart's machine, and the finder of its own gaps, which knows its input. A child's input is not saved. */
export interface Root {
  readonly machine: AnyStateMachine;
  readonly finder: GapFinder;
}

const childFinder = memoize((machine: AnyStateMachine) => createGapFinder(machine, stepperOf(machine)));
const finderOf = (root: Root, serial: number, machine: AnyStateMachine): GapFinder =>
  serial === ROOT ? root.finder : childFinder(machine);

const whose = (serial: number): { actor?: number } => (serial !== ROOT ? { actor: serial } : {});

/** One actor, as if it were a chart by itself. */
function alone(state: ChartState, serial: number): ChartState {
  const position: ChartPosition = state.actors?.find((actor) => actor.serial === serial) ?? state;
  return { ...position, timers: state.timers.filter(({ actor = ROOT }) => actor === serial) };
}

/** The invocations of an actor's active states that have no child, each with its name in a `Gap`. */
function uninvoked(session: Session, serial: number): { child: Child; invoked: string }[] {
  const snapshot = session.family.actor(serial).getSnapshot();
  if (snapshot.status !== 'active') return [];
  return childrenOf(snapshot.machine).flatMap((child) => {
    if (child.invocation === undefined) return [];
    const { node, definition } = child.invocation;
    const isMissing = activeNodesOf(snapshot).includes(node) && snapshot.children[definition.id] === undefined;
    return isMissing ? { child, invoked: Object.values(child.source).join(' ') } : [];
  });
}

export function findGaps(root: Root, state: ChartState): Gap[] {
  // Each snapshot of the journal asks this of every instance, and only a child needs the cost of making actors.
  if (state.actors === undefined && childrenOf(root.machine).every(({ invocation }) => invocation === undefined))
    return state.status === undefined ? root.finder.find(alone(state, ROOT)) : [];
  const session = new Session(root.machine, 0).load(state);
  return session.family.running().flatMap(({ serial, machine }) => {
    const gaps = [
      ...finderOf(root, serial, machine).find(alone(state, serial)),
      ...uninvoked(session, serial).map(({ invoked }) => ({ invoked })),
    ];
    return gaps.map((gap) => ({ ...gap, ...whose(serial) }));
  });
}

/** The actors with every gap filled but those `known`, or undefined if there was none to fill. */
export function fillGaps(
  root: Root,
  state: ChartState,
  nowMs: number,
  known: readonly Gap[] | undefined,
): Session | undefined {
  const running = new Session(root.machine, nowMs).load(state).family.running();
  const knownOf = (serial: number) => known?.filter(({ actor = ROOT }) => actor === serial);
  let next = state;
  for (const { serial, machine } of running) {
    const step = finderOf(root, serial, machine).fill(alone(state, serial), knownOf(serial));
    if (step === undefined) continue;
    const filled = { value: step.value, context: step.context };
    const actors = next.actors?.map((actor) => (actor.serial === serial ? { ...actor, ...filled } : actor));
    next = { ...next, ...(serial === ROOT && filled), ...(actors && { actors }) };
    for (const change of step.timerChanges)
      if ('start' in change)
        next.timers = startTimer(next.timers, { dueMs: nowMs + change.delayMs, ...change.start, ...whose(serial) });
  }

  const session = new Session(root.machine, nowMs).load(next);
  let isChanged = next !== state;
  for (const { serial } of running) {
    const isNew = ({ invoked }: { invoked: string }): boolean =>
      !knownOf(serial)?.some((gap) => 'invoked' in gap && gap.invoked === invoked);
    for (const { child } of uninvoked(session, serial).filter(isNew)) {
      // A child that has just started may already have moved its parent on.
      if (!uninvoked(session, serial).some((each) => each.child === child)) continue;
      session.invoke(serial, child, { type: INIT_EVENT_TYPE });
      isChanged = true;
    }
  }
  return isChanged ? session : undefined;
}
