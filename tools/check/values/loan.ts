// Shows which fields of a context a step reads and writes. xstate is given an empty context, so whatever that holds
// afterwards was written. The machine's functions are given a view of it, which borrows any other field from the real one.

import { spyingOn } from './spy.js';

export type Fields = Readonly<Record<string | symbol, unknown>>;

/** Marks the empty context. xstate copies symbols along with the rest, so it marks each later one too. */
const BORROWS = Symbol('borrows');

/** Whether a value is all that there is to know of it. Symbols stand for unknowns, and a Map takes -0 for 0. */
export const isSimple = (value: unknown): boolean =>
  value === null ||
  !(typeof value === 'object' || typeof value === 'function' || typeof value === 'symbol' || Object.is(value, -0));

export class Loan {
  readonly empty: Fields = { [BORROWS]: true };
  /** The fields that were borrowed, in the order in which each was first read. */
  readonly reads = new Set<string>();
  /** Whether a function did anything with the context but read simple values from it by name. */
  private isBroken = false;

  constructor(private readonly real: Fields) {}

  /** Undefined for any record but the context. */
  viewOf<T extends object>(record: T): T | undefined {
    return BORROWS in record ? (new Proxy(record, this.traps) as T) : undefined;
  }

  /** `structuredClone` throws on a view without springing any trap, and its caller may catch that. */
  during<T>(work: () => T): T {
    return spyingOn([[globalThis, 'structuredClone', 'structuredClone']], this.refuse, work);
  }

  /** Ends the step if the loan is broken, even though the function that broke it has caught the error. */
  check(): void {
    if (this.isBroken) this.refuse();
  }

  private readonly refuse = (): never => {
    this.isBroken = true;
    throw new TypeError('The step depends on more than simple fields of its context.');
  };

  private readonly traps: ProxyHandler<object> = {
    get: (written, field) => {
      if (typeof field === 'symbol') return this.refuse();
      if (Object.hasOwn(written, field)) return (written as Fields)[field];
      const value = this.real[field];
      if (!isSimple(value)) this.refuse();
      this.reads.add(field);
      return value;
    },
    has: this.refuse,
    ownKeys: this.refuse,
    getOwnPropertyDescriptor: this.refuse,
    defineProperty: this.refuse,
    deleteProperty: this.refuse,
    preventExtensions: this.refuse,
    setPrototypeOf: this.refuse,
  };
}
