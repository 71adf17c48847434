// Most of a search's time is xstate's, and most steps read only a field or two of the context. Such a step goes the same
// way from every context that agrees on those fields, so xstate is asked once, and its answer is kept.
import type { AnyMachineSnapshot } from 'xstate';
import type { System, SystemState, SystemStep } from '../actors/system.js';
import { type Fields, isSimple, Loan } from '../values/loan.js';
import { OPEN, type Reader } from '../values/unknown.js';
import { intern, isFlat } from '../values/value-key.js';
import { isLone, loneState, rootOf } from './positions.js';
import type { Stimulus } from './schedule.js';
import { StepFailure } from './unmodelled.js';

type Outcomes = readonly (SystemStep | StepFailure)[];

export interface KnownSteps {
  /** What `system.step` would give, for a lone actor of this shape. */
  recall(shape: object, before: SystemState, stimulus: Stimulus): SystemStep | undefined;
  /** Hears what `system.step` gave, and may take the step once more to see what it depends on. */
  offer(shape: object, before: SystemState, stimulus: Stimulus, outcomes: Outcomes): void;
}

interface KnownStep {
  readonly step: SystemStep;
  /** Undefined if nothing was assigned. */
  readonly written: Fields | undefined;
  /** Whether xstate gave back the very snapshot that it was given. */
  readonly isIgnored: boolean;
}

/** A decision tree, since which field a step reads next can depend on the values that it has read. */
interface Branch {
  field: string | undefined;
  byValue: Map<unknown, Branch> | undefined;
  known: KnownStep | undefined;
}

interface Account {
  readonly byShape: Map<object, Branch>;
  credit: number;
}

/**
 * Studying a step takes as long as the step, so each stimulus pays for it from its credit. One whose steps never recur
 * is studied once in 16 times.
 */
const CREDIT = { taken: 1, recalled: 4, studied: -16 };
/** Limits the memory held, since each known step keeps a snapshot. */
const MOST_KNOWN = 20_000;

const newBranch = (): Branch => ({ field: undefined, byValue: undefined, known: undefined });
const snapshotOf = (state: SystemState): AnyMachineSnapshot => rootOf(state).snapshot;
const isClosed = (context: object): boolean =>
  Object.getPrototypeOf(context) === Object.prototype && !(OPEN in context);

/** The step, if it has one sure way to go, and leaves a lone actor. */
function onlyStep([step, other]: Outcomes): SystemStep | undefined {
  if (step === undefined || step instanceof StepFailure || other !== undefined) return undefined;
  const isSure = !(step.guessed || step.mayThrow || step.tainted);
  return isSure && isLone(step.state) && step.passed.length === 0 ? step : undefined;
}

function stateAfter({ step, written, isIgnored }: KnownStep, before: SystemState): SystemState {
  if (isIgnored) return before;
  const { context } = snapshotOf(before);
  return loneState(rootOf(step.state), written ? Object.assign({}, context, written) : context);
}

function haveSameFields(a: Fields, b: Fields): boolean {
  const [names, others] = [Reflect.ownKeys(a), Reflect.ownKeys(b)];
  return names.length === others.length && names.every((name, i) => name === others[i] && Object.is(a[name], b[name]));
}

/** With `isWired`, an emitted event may end up in another chart's context, where its identity counts. */
export function createKnownSteps(system: System, reader: Reader, isWired: boolean): KnownSteps {
  // Weak, since an event that holds objects is a new stimulus each time that it is chosen.
  const accounts = new WeakMap<Stimulus, Account>();
  let count = 0;

  function open(stimulus: Stimulus): Account {
    const account = { byShape: new Map(), credit: 0 };
    accounts.set(stimulus, account);
    return account;
  }

  function study(before: SystemState, stimulus: Stimulus, step: SystemStep): [Set<string>, KnownStep] | undefined {
    const loan = new Loan(snapshotOf(before).context);
    const emptied = loneState(rootOf(before), loan.empty);
    const again = onlyStep(reader.lending(loan, () => system.step(emptied, '', stimulus)));
    if (again === undefined) return undefined;
    const { context } = snapshotOf(again.state);
    if (!Object.values(context).every(isSimple)) return undefined;
    const written = context === loan.empty ? undefined : Object.fromEntries(Object.entries(context));
    const known = { step, written, isIgnored: snapshotOf(step.state) === snapshotOf(before) };
    const agrees = haveSameFields(snapshotOf(stateAfter(known, before)).context, snapshotOf(step.state).context);
    return agrees ? [loan.reads, known] : undefined;
  }

  function keep(tree: Branch, context: Fields, [reads, known]: [Set<string>, KnownStep]): void {
    let branch = tree;
    for (const field of reads) {
      branch.field ??= field;
      // Only a function with state of its own could read another field after the same values.
      if (branch.field !== field) return;
      branch.byValue ??= new Map();
      branch = intern(branch.byValue, context[field], newBranch);
    }
    branch.known = known;
    count++;
  }

  return {
    recall(shape, before, stimulus) {
      const account = accounts.get(stimulus);
      let branch = account?.byShape.get(shape);
      const { context } = snapshotOf(before);
      if (account === undefined || branch === undefined || !isClosed(context)) return undefined;
      while (branch?.field !== undefined) {
        const value: unknown = context[branch.field];
        branch = isSimple(value) ? branch.byValue?.get(value) : undefined;
      }
      if (branch?.known === undefined) return undefined;
      account.credit += CREDIT.recalled;
      const { passed, effects, guessed, mayThrow, tainted, blind } = branch.known.step;
      return { state: stateAfter(branch.known, before), passed, effects, guessed, mayThrow, tainted, blind };
    },
    offer(shape, before, stimulus, outcomes) {
      const account = accounts.get(stimulus) ?? open(stimulus);
      account.credit += CREDIT.taken;
      if (account.credit + CREDIT.studied < 0 || count >= MOST_KNOWN) return;
      const step = onlyStep(outcomes);
      const { context } = snapshotOf(before);
      if (step === undefined || !isClosed(context)) return;
      if (!step.effects.emitted.every((event) => !isWired && isFlat(event))) return;
      account.credit += CREDIT.studied;
      const lesson = study(before, stimulus, step);
      if (lesson !== undefined) keep(intern(account.byShape, shape, newBranch), context, lesson);
    },
  };
}
