import { Observable, type Subscriber } from 'rxjs';

/** The source of one pipeline. Unlike a Subject, it allocates nothing for each value. */
export class Inlet<Value> {
  private subscriber: Subscriber<Value> | undefined;
  private failure: { readonly error: unknown } | undefined;
  readonly values$ = new Observable<Value>((subscriber) => {
    this.subscriber = subscriber;
  });

  /** The pipeline's error handler. Without one, RxJS throws from a timer, which ends a Node process. */
  readonly fail = (error: unknown): void => {
    this.failure = { error };
  };

  /** Throws if the pipeline has failed, now or before: one that has ended must not drop values in silence. */
  next(value: Value): void {
    this.subscriber?.next(value);
    if (this.failure !== undefined) throw this.failure.error;
  }
}
