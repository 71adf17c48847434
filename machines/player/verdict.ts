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

export const refusal = (result: RequestResult, rule: string | null, reason: string | null): Verdict =>
  Object.freeze({ permitted: false, result, reason, rule });

export const PERMITTED: Verdict = Object.freeze({ permitted: true, result: 'Permitted', reason: null, rule: null });
export const IS_DEAD = refusal('Blocked_Dead', 'dead', 'You are dead.');
export const COOLING = refusal('Blocked_Cooldown', 'cooldown', 'Not so fast.');
