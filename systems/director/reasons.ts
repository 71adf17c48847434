/** Why the director did or did not do something: a stable code, and a sentence for a designer. */
export interface Why<Reason extends string = string> {
  readonly reason: Reason;
  readonly text: string;
}

export const why = <Reason extends string>(reason: Reason, text: string): Why<Reason> => ({ reason, text });

export const seconds = (ms: number): string => `${Math.ceil(ms / 100) / 10} s`;
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
