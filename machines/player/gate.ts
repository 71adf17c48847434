// The one evaluator behind `request`, `canEnter` and `can`.
import { memoize } from '../../core/memo.js';
import { unknownName } from '../../core/names.js';
import { covers } from '../../core/tags.js';
import { topOverride } from '../force-stack-list.js';
import { actionTagsOf, isAmong, type PlayerConfig, type RuleDefinition, stateOf } from './config.js';
import { holdsDead, holdsFlag, opens, type PlayerContext, statesInEffect } from './layers.js';
import type { ActionTag, PlayerStateName } from './names.js';
import { STOCK_RULES } from './stock-rules.js';

export type RequestResult =
  | 'Permitted'
  | 'Queued'
  | 'Blocked_CurrentState'
  | 'Blocked_Cooldown'
  | 'Blocked_Dead'
  | 'Blocked_GamePhase'
  | 'Blocked_Tag';

export interface Verdict {
  readonly permitted: boolean;
  readonly result: RequestResult;
  /** Fit to show a player. Null when permitted. */
  readonly reason: string | null;
  /** A rule's name, or one of `dead`, `override`, `cooldown`, `queue` and `removed`. Null when permitted. */
  readonly rule: string | null;
}

export interface PlayerGate {
  canEnter(context: PlayerContext, state: PlayerStateName, priority?: number): Verdict;
  can(context: PlayerContext, tag: ActionTag): Verdict;
}

/** A request of this priority or more skips the rules and the cooldown. */
export const URGENT = 100;

export const refusal = (result: RequestResult, rule: string | null, reason: string | null): Verdict =>
  Object.freeze({ permitted: false, result, reason, rule });

export const PERMITTED: Verdict = Object.freeze({ permitted: true, result: 'Permitted', reason: null, rule: null });
export const IS_DEAD = refusal('Blocked_Dead', 'dead', 'You are dead.');
const COOLING = refusal('Blocked_Cooldown', 'cooldown', 'Not so fast.');

/** What is asked for, with the rules that could refuse it. */
interface Subject {
  readonly tag: string;
  readonly cools: boolean;
  readonly rules: readonly (readonly [name: string, rule: RuleDefinition])[];
}

/** The stock rules in their own order, then a game's by name: the order of keys in content never matters. */
export function rulesInOrder({ rules }: PlayerConfig): (readonly [string, RuleDefinition])[] {
  const names = new Set([...Object.keys(STOCK_RULES), ...Object.keys(rules).sort()]);
  return [...names].map((name) => [name, rules[name] as RuleDefinition] as const).filter(([, rule]) => rule.enabled);
}

const hasCondition = (rule: RuleDefinition): boolean =>
  [rule.blockedPhases, rule.blockedFrom, rule.onlyFrom, rule.blockedTags, rule.requiredTags, rule.blockedOverlays].some(
    (list) => list.length > 0,
  );

export const gateOf = memoize((config: PlayerConfig): PlayerGate => {
  const ordered = rulesInOrder(config);

  function subjectOf(tag: string, state?: string): Subject {
    const coversTag = (parent: string) => covers(parent, tag);
    const rules = ordered.filter(
      ([, { actions, except, blockedTo }]) =>
        (actions.length === 0 || actions.some(coversTag)) &&
        !except.some(coversTag) &&
        (blockedTo.length === 0 || (state !== undefined && isAmong(config, state, blockedTo))),
    );
    // Menus are used while the clock is stopped, when a cooldown would never end.
    return { tag, rules, cools: state !== undefined && stateOf(config, state).group !== 'menu' };
  }

  const names = Object.keys(config.states).sort();
  const byState = new Map(names.map((state) => [state, subjectOf(stateOf(config, state).action, state)]));
  const byTag = new Map(
    actionTagsOf(config).map((tag) => {
      const entered = [...byState.values()].filter((subject) => subject.tag === tag);
      return [tag, entered.length > 0 ? entered : [subjectOf(tag)]];
    }),
  );

  function breach(rule: RuleDefinition, context: PlayerContext, from: readonly string[]): RequestResult | undefined {
    const isIn = (list: readonly string[]) => list.length > 0 && from.some((state) => isAmong(config, state, list));
    if (rule.blockedPhases.includes(context.phase)) return 'Blocked_GamePhase';
    if (isIn(rule.blockedFrom) || (rule.onlyFrom.length > 0 && !isIn(rule.onlyFrom))) return 'Blocked_CurrentState';
    const holds = (tag: string) => holdsFlag(context, tag);
    if (rule.blockedTags.some(holds) || !rule.requiredTags.every(holds)) return 'Blocked_Tag';
    if (rule.blockedOverlays.includes(context.overlay)) return 'Blocked_Tag';
    return hasCondition(rule) ? undefined : 'Blocked_CurrentState';
  }

  function firstBreach(context: PlayerContext, { rules }: Subject, from: readonly string[]): Verdict | undefined {
    for (const [name, rule] of rules) {
      const result = breach(rule, context, from);
      if (result !== undefined) return refusal(result, name, rule.reason);
    }
    return undefined;
  }

  function evaluate(context: PlayerContext, subject: Subject, priority: number): Verdict {
    const top = topOverride(context.overrides)?.value;
    if (top !== undefined && !opens(config, top, subject.tag)) {
      if (holdsDead(context)) return IS_DEAD;
      // A rule about this state has better words than any that could be made up here.
      const worded = subject.rules.find(([, rule]) => isAmong(config, top, rule.blockedFrom));
      return refusal('Blocked_CurrentState', 'override', worded?.[1].reason ?? 'You cannot do that now.');
    }
    if (priority >= URGENT) return PERMITTED;
    const broken = firstBreach(context, subject, statesInEffect(config, context));
    return broken ?? (context.cooling && subject.cools ? COOLING : PERMITTED);
  }

  return {
    canEnter(context, state, priority = 0) {
      const subject = byState.get(state);
      if (subject === undefined) throw unknownName('state', state, names);
      return evaluate(context, subject, priority);
    },
    can(context, tag) {
      const verdicts = byTag.get(tag)?.map((subject) => evaluate(context, subject, 0));
      if (verdicts === undefined) throw unknownName('action tag', tag, byTag.keys());
      // States may share a tag: the action is open if any of them is.
      return verdicts.find(({ permitted }) => permitted) ?? (verdicts[0] as Verdict);
    },
  };
});
