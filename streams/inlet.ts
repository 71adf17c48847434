import { Observable, type Subscriber } from 'rxjs';

/** The source of one pipeline. Unlike a Subject, it allocates nothing for each value. */
export class Inlet<Value> {
  private subscriber: Subscriber<Value> | undefined;
  readonly values$ = new Observable<Value>((subscriber) => {
    this.subscriber = subscriber;
  });

  next(value: Value): void {
    this.subscriber?.next(value);
  }
}
