// A value that the options do not give is unknown. It is only ever a field of a context, an event or a snapshot, where
// a read of it can be seen. What a function then does with it cannot, so all that the function returns is unknown.
import type { AnyEventObject, AnyMachineSnapshot } from 'xstate';
import type { Loan } from './loan.js';

export const UNKNOWN = Symbol('unknown');
export type Unknown = typeof UNKNOWN;
/** Marks a record that may have any other fields too. xstate copies symbols along with the rest of a context. */
export const OPEN = Symbol('open');
/** Marks an event whose type only stands for any that matches the same transitions. */
export const VAGUE = Symbol('vague');

type Fields = Record<string | symbol, unknown>;

export const openEvent = (event: AnyEventObject): AnyEventObject => ({ ...event, [OPEN]: true });
export const vagueEvent = (type = '?'): AnyEventObject => ({ type, [OPEN]: true, [VAGUE]: true });

export function hasUnknown(record: object): boolean {
  if (OPEN in record) return true;
  for (const key in record) if ((record as Fields)[key] === UNKNOWN) return true;
  return false;
}

export const isUnknownField = (record: object, key: string | symbol): boolean =>
  key in record
    ? (record as Fields)[key] === UNKNOWN || (key === 'type' && VAGUE in record)
    : OPEN in record && typeof key === 'string';

const MOST_USES = 1000;

/** Allows any use, so that a function which has read an unknown runs on and shows what else it reaches for. */
export function anything(): unknown {
  let uses = 0;
  const use = (): unknown => {
    if (++uses > MOST_USES) throw new RangeError('An unknown value has no end.');
    return value;
  };
  const get = (_: unknown, key: string | symbol): unknown => {
    if (key === Symbol.toPrimitive) return () => 1;
    if (key === 'then') return undefined;
    return key === Symbol.iterator ? () => [use()].values() : use();
  };
  const value: unknown = new Proxy(() => {}, { get, apply: use });
  return value;
}

export interface ReadListener {
  read(record: object, field: string | undefined): void;
  written(): void;
}

/** Runs users' functions, and sees whether they read anything unknown. */
export class Reader {
  /** Whether a user's function is running. Outside one, a veil is the same as its record. */
  watching = false;
  /** Whether any function has read an unknown, ever. */
  hasEverRead = false;
  private hasRead = false;
  private fill: (() => unknown) | undefined;
  private loan: Loan | undefined;
  private readonly veils = new WeakMap<object, object>();

  constructor(private readonly listener: ReadListener) {}

  /** `fill` makes what a read gives. Whatever is returned or thrown after one is dropped. */
  watch<T>(work: () => T, fill?: () => unknown): T | Unknown {
    const { watching, hasRead, fill: outerFill } = this;
    this.watching = true;
    this.hasRead = false;
    this.fill = fill;
    try {
      const result = work();
      this.loan?.check();
      return this.hasRead ? UNKNOWN : result;
    } catch (error) {
      if (this.hasRead) return UNKNOWN;
      throw error;
    } finally {
      this.watching = watching;
      this.hasRead = hasRead;
      this.fill = outerFill;
    }
  }

  /** Within `work`, functions see the loan's empty context filled in from the real one. */
  lending<T>(loan: Loan, work: () => T): T {
    this.loan = loan;
    try {
      return loan.during(work);
    } finally {
      this.loan = undefined;
    }
  }

  /** Counts as a read by the function that is running. */
  touch(): void {
    this.hasRead = this.hasEverRead = true;
  }

  /** The record as a user's function may see it. `always` also catches writes to one that has nothing unknown. */
  veil<T>(record: T, always = false): T {
    if (typeof record !== 'object' || record === null) return record;
    const view = this.loan?.viewOf(record);
    if (view !== undefined) return view;
    if (!(always || hasUnknown(record))) return record;
    let veil = this.veils.get(record);
    if (veil === undefined) {
      veil = new Proxy({ ...record } as object, this.traps);
      this.veils.set(record, veil).set(veil, veil);
    }
    return veil as T;
  }

  isVeil(value: unknown): boolean {
    return this.veils.get(value as object) === value && value !== undefined;
  }

  veilSnapshot(snapshot: AnyMachineSnapshot): AnyMachineSnapshot {
    const context = this.veil(snapshot.context);
    return this.veil(context === snapshot.context ? snapshot : ({ ...snapshot, context } as AnyMachineSnapshot));
  }

  private reads(record: object, key: string | symbol): boolean {
    if (!this.watching || !isUnknownField(record, key)) return false;
    this.touch();
    this.listener.read(record, String(key));
    return true;
  }

  private readonly refuse = (): never => {
    this.listener.written();
    throw new TypeError('The context is read-only.');
  };

  private readonly traps: ProxyHandler<object> = {
    get: (record, key) => (this.reads(record, key) ? this.fill?.() : Reflect.get(record, key)),
    has: (record, key) => this.reads(record, key) || key in record,
    getOwnPropertyDescriptor: (record, key) => {
      this.reads(record, key);
      return Reflect.getOwnPropertyDescriptor(record, key);
    },
    ownKeys: (record) => {
      if (this.watching && OPEN in record) {
        this.touch();
        this.listener.read(record, undefined);
      }
      return Reflect.ownKeys(record);
    },
    defineProperty: this.refuse,
    deleteProperty: this.refuse,
  };
}
