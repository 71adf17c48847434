// Most of a search's time is xstate's, and most steps read only a field or two of the context. Such a step goes the same
// way from every context that agrees on those fields, so xstate is asked once, and its answer is kept.
import type { System, SystemState, SystemStep } from '../actors/system.js';
import { type Fields, isSimple, Loan } from '../values/loan.js';
import { OPEN, type Reader } from '../values/unknown.js';
import { intern, isFlat } from '../values/value-key.js';
import { isLone, loneState, rootOf } from './positions.js';
import type { Stimulus } from './schedule.js';
import { StepFailure } from './unmodelled.js';

type Outcomes = readonly (SystemStep | StepFailure)[];

/** `Made` is what the caller made of the step when it was taken. */
export interface KnownStep<Made> {
  readonly made: Made;
  /** Undefined if nothing was assigned. */
  readonly written: Fields | undefined;
}

export interface KnownSteps<Made> {
  /** A step of a lone actor of this shape that read nothing by which its context differs from this one. */
  recall(shape: object, context: Fields, stimulus: Stimulus): KnownStep<Made> | undefined;
  /** Hears what `system.step` gave, and may take the step once more to see what it depends on. */
  offer(shape: object, before: SystemState, stimulus: Stimulus, outcomes: Outcomes, made: Made): void;
}

/** A decision tree, since which field a step reads next can depend on the values that it has read. */
interface Branch<Made> {
  field: string | undefined;
  byValue: Map<unknown, Branch<Made>> | undefined;
  known: KnownStep<Made> | undefined;
}

interface Account<Made> {
  readonly byShape: Map<object, Branch<Made>>;
  credit: number;
  /** How many steps were studied, less how many were recalled. */
  wasted: number;
}

/**
 * Studying a step takes longer than the step, so each stimulus pays for it from its credit. The price rises with each
 * study that is wasted, so that a stimulus whose steps never recur is studied ever more rarely.
 */
const CREDIT = { taken: 1, recalled: 4 };
const priceOfStudy = ({ wasted }: Account<unknown>): number => 8 + Math.max(0, wasted);
/** Limits the memory held. */
const MOST_KNOWN = 20_000;

const newBranch = <Made>(): Branch<Made> => ({ field: undefined, byValue: undefined, known: undefined });
const contextOf = (state: SystemState): Fields => rootOf(state).snapshot.context;
const isClosed = (context: object): boolean =>
  Object.getPrototypeOf(context) === Object.prototype && !(OPEN in context);

/** The step, if it has one sure way to go, and leaves a lone actor. */
function onlyStep([step, other]: Outcomes): SystemStep | undefined {
  if (step === undefined || step instanceof StepFailure || other !== undefined) return undefined;
  const isSure = !(step.guessed || step.mayThrow || step.tainted);
  return isSure && isLone(step.state) && step.passed.length === 0 ? step : undefined;
}

export const contextAfter = (context: Fields, written: Fields | undefined): Fields =>
  written === undefined ? context : Object.assign({}, context, written);

function haveSameFields(a: Fields, b: Fields): boolean {
  const [names, others] = [Reflect.ownKeys(a), Reflect.ownKeys(b)];
  return names.length === others.length && names.every((name, i) => name === others[i] && Object.is(a[name], b[name]));
}

/** With `isWired`, an emitted event may end up in another chart's context, where its identity counts. */
export function createKnownSteps<Made>(system: System, reader: Reader, isWired: boolean): KnownSteps<Made> {
  // Weak, since an event that holds objects is a new stimulus each time that it is chosen.
  const accounts = new WeakMap<Stimulus, Account<Made>>();
  let count = 0;

  function open(stimulus: Stimulus): Account<Made> {
    const account = { byShape: new Map(), credit: 0, wasted: 0 };
    accounts.set(stimulus, account);
    return account;
  }

  /** Takes the step again, on loan. Undefined if it depends on more than simple fields, or writes anything else. */
  function study(before: SystemState, stimulus: Stimulus, step: SystemStep) {
    const loan = new Loan(contextOf(before));
    const emptied = loneState(rootOf(before), loan.empty);
    const again = onlyStep(reader.lending(loan, () => system.step(emptied, '', stimulus)));
    if (again === undefined) return undefined;
    const context = contextOf(again.state);
    if (!Object.values(context).every(isSimple)) return undefined;
    const written = context === loan.empty ? undefined : Object.fromEntries(Object.entries(context));
    const agrees = haveSameFields(contextAfter(contextOf(before), written), contextOf(step.state));
    return agrees ? { reads: loan.reads, written } : undefined;
  }

  function keep(tree: Branch<Made>, context: Fields, reads: Set<string>, known: KnownStep<Made>): void {
    let branch = tree;
    for (const field of reads) {
      branch.field ??= field;
      // Only a function with state of its own could read another field after the same values.
      if (branch.field !== field) return;
      branch.byValue ??= new Map();
      branch = intern(branch.byValue, context[field], newBranch<Made>);
    }
    branch.known = known;
    count++;
  }

  return {
    recall(shape, context, stimulus) {
      const account = accounts.get(stimulus);
      let branch = account?.byShape.get(shape);
      if (account === undefined || branch === undefined || !isClosed(context)) return undefined;
      while (branch?.field !== undefined) {
        const value: unknown = context[branch.field];
        branch = isSimple(value) ? branch.byValue?.get(value) : undefined;
      }
      if (branch?.known === undefined) return undefined;
      account.credit += CREDIT.recalled;
      account.wasted--;
      return branch.known;
    },
    offer(shape, before, stimulus, outcomes, made) {
      const account = accounts.get(stimulus) ?? open(stimulus);
      account.credit += CREDIT.taken;
      if (account.credit < priceOfStudy(account) || count >= MOST_KNOWN) return;
      const step = onlyStep(outcomes);
      const context = contextOf(before);
      if (step === undefined || !isClosed(context)) return;
      if (!step.effects.emitted.every((event) => !isWired && isFlat(event))) return;
      account.credit -= priceOfStudy(account);
      account.wasted++;
      const found = study(before, stimulus, step);
      if (found)
        keep(intern(account.byShape, shape, newBranch<Made>), context, found.reads, { made, written: found.written });
    },
  };
}
