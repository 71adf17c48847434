import { finish, type Job } from '../../../core/job.js';
import { VERSION } from '../../../core/version.js';
import type { Observer } from '../../kernel/engine.js';
import type { KernelEvent, Stamped } from '../../kernel/events.js';
import { isOutside, methodsOf, type Outcome, UNRECORDED } from '../../kernel/host-line.js';
import { type BuiltInHost, isNamedOnly } from '../../space/create-space.js';
import type { Body } from '../../space/space.js';
import { Capture } from '../saves/capture.js';
import { type Snapshot, takeSnapshot } from '../saves/save.js';
import type { Engine } from '../systems.js';
import type { JournalLimits } from './limits.js';
import { Asking } from './recorded-host.js';
import { argumentsText, questionOf, STICKY_METHODS, type Tape, type TapeAnswer, type TapeCommand } from './tape.js';
import { Trace } from './trace.js';

/** A snapshot, and everything from it to the next. */
interface Chapter {
  readonly tick: number;
  readonly timeMs: number;
  /** Undefined if the state was not JSON. */
  hash: string | undefined;
  readonly hostMethods: readonly string[] | null;
  /** JSON text with no checksum, or undefined once thinned out. The first chapter always has it. */
  save: string | undefined;
  commands: TapeCommand[];
  answers: TapeAnswer[];
  traces: number[];
  /** Of all but the save. */
  bytes: number;
}

const BYTES_PER_ROW = 48;
const BYTES_PER_TRACE = 8;
const BYTES_PER_BODY = 2048;
/** A bound near 0 must not cost a snapshot for every command. */
const SMALLEST_BOUND = 65_536;

/** Listens to an engine, and keeps what a replay needs, within a bound. */
export class Recorder implements Observer {
  private chapters: Chapter[] = [];
  /** Set after a rewind: the future is kept until the world next changes. */
  private rewoundTo: number | undefined;
  /** The first serial that only the future has. */
  private serialAtRewind = 0;
  private readonly trace = new Trace();
  private readonly sticky = new Map<string, string>();
  private asking = new Asking();
  private readonly hosts = new Set<BuiltInHost>();
  /** Bodies that a rewind may bring back, by serial, with the tick at which each left. Their handles then work again. */
  private readonly absent = new Map<number, { readonly body: Body; readonly tick: number }>();
  /** Bodies from this serial on joined during the present tick, so no rewind can find them if they leave in it too. */
  private newestSerial = Infinity;
  private readonly capture = new Capture();
  /**
   * The copying of the latest snapshot. The state is the same at the end of one tick as before the next change, so each
   * of the two moments pays for half.
   */
  private copying: Job | undefined;
  /** Packs, writes out and hashes the copy, a part on each tick. */
  private filing: Job | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly limits: JournalLimits,
  ) {
    this.startAfresh(finish(takeSnapshot(engine.sim, this.capture)));
  }

  get firstTick(): number {
    return (this.chapters[0] as Chapter).tick;
  }

  get lastTick(): number {
    return this.last.tick + this.last.traces.length;
  }

  /** Whether the world has not changed since a rewind. */
  get keepsFuture(): boolean {
    return this.rewoundTo !== undefined;
  }

  private get last(): Chapter {
    return this.chapters.at(-1) as Chapter;
  }

  /** From the latest snapshot at or before `fromTick`, up to and including the commands of `toTick`. */
  tape(fromTick: number, toTick: number): Tape & { readonly start: string } {
    this.finishFiling();
    const from = this.chapters.findLastIndex(({ tick, save }) => tick <= fromTick && save !== undefined);
    const chapters = this.chapters.slice(from).filter(({ tick }) => tick <= toTick);
    const { tick: firstTick, save, hostMethods } = chapters[0] as Chapter;
    return {
      version: VERSION,
      firstTick,
      lastTick: toTick,
      start: save as string,
      hostMethods,
      commands: chapters.flatMap(({ commands }) => commands).filter(([tick]) => tick <= toTick),
      answers: chapters.flatMap(({ answers }) => answers).filter(([moment]) => moment <= toTick * 2 + 1),
      traces: chapters.flatMap(({ traces }) => traces).slice(0, toTick - firstTick),
      hashes: chapters.slice(1).flatMap(({ tick, hash }) => (hash === undefined ? [] : [[tick, hash] as const])),
    };
  }

  absentBody(serial: number): Body | undefined {
    return this.absent.get(serial)?.body;
  }

  /** The hosts that the world has been on, of those whose levels a tape only names. */
  levels(): BuiltInHost[] {
    this.noteHost();
    return [...this.hosts];
  }

  /** `before` are the bodies that the world had. Those that it has no longer may come back, while the future is kept. */
  rewound(tick: number, before: readonly Body[]): void {
    const { sim } = this.engine;
    this.rewoundTo = tick;
    this.serialAtRewind = sim.state.nextSerial;
    this.newestSerial = Infinity;
    for (const body of before) this.absent.set(body.serial, { body, tick: this.lastTick });
    for (const body of sim.bodies.all()) this.absent.delete(body.serial);
  }

  changing(): void {
    if (this.copying !== undefined) finish(this.copying);
    this.copying = undefined;
  }

  starting(): void {
    this.dropFuture();
    this.trace.reset();
    this.newestSerial = this.engine.sim.state.nextSerial;
  }

  removed(body: Body): void {
    this.dropFuture();
    if (body.serial >= this.newestSerial) return;
    this.absent.set(body.serial, { body, tick: this.engine.sim.state.tick });
    this.last.bytes += BYTES_PER_BODY;
  }

  emitted(event: Stamped<KernelEvent>): void {
    if (this.engine.ticking) this.trace.add(event);
  }

  commanded(name: string, args: unknown): void {
    this.dropFuture();
    this.noteHost();
    const text = argumentsText(args);
    this.last.commands.push([this.engine.sim.state.tick, name, text]);
    this.last.bytes += BYTES_PER_ROW + text.length;
    // While the clock is stopped no chapter ever closes. Queued commands would be in both the snapshot and the rows.
    if (
      this.last.bytes > Math.max(this.limits.maxBytes, SMALLEST_BOUND) &&
      this.engine.sim.state.deferred.length === 0
    ) {
      this.finishFiling();
      this.last.bytes = 0;
      const packing = finish(this.trySnapshot());
      if (packing !== undefined) this.startAfresh(packing);
    }
  }

  ticked(): void {
    const { state } = this.engine.sim;
    this.last.traces.push(this.trace.take(state));
    this.last.bytes += BYTES_PER_TRACE;
    if (this.filing?.next().done) this.filing = undefined;
    const isFull = this.last.bytes > Math.max(this.limits.maxBytes, SMALLEST_BOUND) / 4;
    if (!isFull && state.timeMs - this.last.timeMs < this.limits.snapshotEveryMs) return;
    this.finishFiling();
    this.copying = this.copy(this.openChapter());
    this.copying.next();
  }

  asked(method: string, args: readonly unknown[], outcome: Outcome): void {
    if (!this.engine.busy || UNRECORDED.includes(method)) return;
    this.dropFuture();
    const question = questionOf(method, args);
    const { moment, nth } = this.asking.next(this.engine, question);
    const text = JSON.stringify(outcome);
    if (STICKY_METHODS.includes(method)) {
      if (this.sticky.get(question) === text) return;
      this.sticky.set(question, text);
    }
    this.last.answers.push([moment, question, nth, JSON.parse(text)]);
    this.last.bytes += BYTES_PER_ROW + question.length + text.length * 2;
  }

  private noteHost(): void {
    const { host } = this.engine.sim.hostLine;
    if (isNamedOnly(host)) this.hosts.add(host);
  }

  private dropFuture(): void {
    const tick = this.rewoundTo;
    if (tick === undefined) return;
    this.rewoundTo = undefined;
    for (const serial of this.absent.keys()) if (serial >= this.serialAtRewind) this.absent.delete(serial);
    this.chapters = this.chapters.filter((chapter) => chapter.tick <= tick);
    const { last } = this;
    last.traces.length = tick - last.tick;
    last.commands = last.commands.filter((command) => command[0] <= tick);
    last.answers = last.answers.filter(([moment]) => moment <= tick * 2 + 1);
    this.sticky.clear();
    this.asking = new Asking();
  }

  private startAfresh(packing: Job<Snapshot>): void {
    this.chapters = [];
    this.asking = new Asking();
    finish(this.file(this.openChapter(), packing));
  }

  private *copy(chapter: Chapter): Job {
    const packing = yield* this.trySnapshot();
    if (packing === undefined) this.keepWithinBound();
    else this.filing = this.file(chapter, packing);
  }

  private *file(chapter: Chapter, packing: Job<Snapshot>): Job {
    // The tick that follows the second half of the copying has paid enough.
    yield 0;
    const { save, hash } = yield* packing;
    chapter.save = JSON.stringify(save);
    this.keepWithinBound();
    yield 1;
    chapter.hash = hash();
  }

  private finishFiling(): void {
    this.changing();
    if (this.filing !== undefined) finish(this.filing);
    this.filing = undefined;
  }

  /** A game's state that is not JSON must not stop its frames. A replay from an earlier snapshot still comes to it. */
  private *trySnapshot(): Job<Job<Snapshot> | undefined> {
    try {
      return yield* takeSnapshot(this.engine.sim, this.capture);
    } catch (error) {
      const { mistakes } = this.engine.sim;
      if (!mistakes.hasFoundNonJson) mistakes.notJson('journal', error);
      return undefined;
    }
  }

  private openChapter(): Chapter {
    const { sim } = this.engine;
    const { host } = sim.hostLine;
    const { tick, timeMs } = sim.state;
    this.noteHost();
    const hostMethods = isOutside(host) ? methodsOf(host) : null;
    this.chapters.push({
      tick,
      timeMs,
      hash: undefined,
      hostMethods,
      save: undefined,
      commands: [],
      answers: [],
      traces: [],
      bytes: 0,
    });
    this.sticky.clear();
    for (const [serial, left] of this.absent) if (left.tick <= this.firstTick) this.absent.delete(serial);
    return this.last;
  }

  private keepWithinBound(): void {
    for (;;) {
      const saved = this.chapters.filter(({ save }) => save !== undefined);
      const saveBytes = saved.reduce((sum, { save = '' }) => sum + save.length, 0);
      const rowBytes = this.chapters.reduce((sum, { bytes }) => sum + bytes + BYTES_PER_ROW, 0);
      if (saveBytes + rowBytes <= this.limits.maxBytes || saved.length < 3) return;
      // History is worth more than quick scrubbing, until the snapshots are the smaller half.
      if (saveBytes > rowBytes && saved.length > 4) {
        for (let at = 1; at < saved.length - 1; at += 2) (saved[at] as Chapter).save = undefined;
      } else this.chapters = this.chapters.slice(this.chapters.indexOf(saved[1] as Chapter));
    }
  }
}
