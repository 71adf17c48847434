import { checkNumber, checkOptions, invalidArgument } from '../../../core/arguments.js';
import { GloamError, messageOf } from '../../../core/errors.js';
import { finish, type Job } from '../../../core/job.js';
import { cloneJson } from '../../../core/json.js';
import { LIMITS } from '../../../core/limits.js';
import { bodyInfo } from '../../kernel/bodies.js';
import { isOutside } from '../../kernel/host-line.js';
import { isBuiltIn, restoreSpace } from '../../space/create-space.js';
import { checksumOf } from '../saves/documents.js';
import type { Engine, WorldState } from '../systems.js';
import type { Journal, Recorded } from '../world.js';
import type { JournalLimits } from './limits.js';
import type { Playback, Restore } from './playback.js';
import { Recorder } from './recorder.js';
import { playOn, startPlayback } from './seek.js';
import { RECORDING_FORMAT } from './tape.js';

const AGENTS_AT_ONCE = 100;

/** A copy with whatever the slices share. Undefined if a game has put a function in one. */
function copyOf(slices: WorldState['slices']): WorldState['slices'] | undefined {
  try {
    return structuredClone(slices);
  } catch {
    return undefined;
  }
}

/** Slices that cannot be copied are shared with the original. */
function* copyState(state: WorldState): Job<WorldState> {
  const what = 'A world’s state';
  const agents: WorldState['agents'] = [];
  for (const agent of state.agents) if (agents.push(cloneJson(agent, what)) % AGENTS_AT_ONCE === 0) yield 1;
  return {
    ...cloneJson({ ...state, slices: {}, agents: [] }, what),
    slices: copyOf(state.slices) ?? state.slices,
    agents,
  };
}

function rewindTo(engine: Engine, past: Engine, state: WorldState, recorder: Recorder): void {
  const { sim } = engine;
  if (isOutside(sim.hostLine.host) === past.sim.space.builtIn) {
    throw new GloamError('unsupported', 'A rewind cannot cross a change between a built-in host and a game’s own.');
  }
  const before = sim.bodies.all();
  sim.hostLine.tolerance = 'all';
  if (past.sim.space.builtIn) sim.hostLine.host = past.sim.hostLine.host;
  const { host } = sim.hostLine;
  if (isOutside(host)) for (const body of before) sim.space.remove(body);
  sim.adopt(state, (serial) => recorder.absentBody(serial));
  recorder.rewound(state.tick, before);
  const bodies = sim.bodies.all();
  try {
    if (isOutside(host)) host.rewind?.(sim.state.timeMs, bodies.map(bodyInfo));
  } catch (error) {
    sim.complain({
      type: 'error',
      code: 'host-failed',
      source: 'host',
      message: `host.rewind failed: ${messageOf(error)}`,
    });
  }
  sim.use(past.sim.content, restoreSpace(cloneJson(past.sim.space.save()), bodies, sim.hostLine.wrap(host)));
  sim.charts.wakeAll();
  sim.outbox.push({ type: 'world.rewound', timeMs: sim.state.timeMs, tick: sim.state.tick });
}

function startJournal(engine: Engine, restore: Restore, limits: JournalLimits, stopped: () => void): Journal {
  const recorder = new Recorder(engine, limits);
  const { hostLine, extensions } = engine.sim;
  engine.observers.add(recorder);
  hostLine.tap = (method, args, outcome) => recorder.asked(method, args, outcome);

  function checkTick(tick: number): number {
    if (!Number.isInteger(tick)) throw invalidArgument('tick', 'a whole number', tick);
    return checkNumber(tick, 'tick', recorder.firstTick, recorder.lastTick);
  }

  /** The replay that the last rewind came from. While the world stays unchanged, a rewind to a later tick carries it on. */
  let resumable: { readonly playback: Playback; readonly revision: number } | undefined;

  function* playTo(tick: number, earlier?: Playback): Job<Playback> {
    engine.checkSettled('The journal');
    const tape = recorder.tape(checkTick(tick), recorder.lastTick);
    const isOnTheWay = earlier !== undefined && earlier.world.tick >= tape.firstTick && earlier.world.tick <= tick;
    const named = recorder.levels();
    // The present host is used again if it has the snapshot's level, since its caches are warm.
    const levels = named.length === 0 && isBuiltIn(hostLine.host) ? [hostLine.host] : named;
    return yield* playOn(isOnTheWay ? earlier : yield* startPlayback(tape, restore, extensions, levels), tick);
  }

  function checkRewind(): void {
    engine.checkOutside('rewind');
    if (!journal.canRewind)
      throw new GloamError(
        'unsupported',
        'A rewind needs a running journal, and a host that is built in or has a rewind method.',
      );
  }

  function* rewindJob(tick: number): Job {
    checkRewind();
    const { publisher } = engine;
    const { revision } = publisher;
    const earlier = resumable?.revision === revision ? resumable.playback : undefined;
    resumable = undefined;
    let playback = yield* playTo(tick, earlier);
    let state = yield* copyState(playback.engine.sim.state);
    yield 1;
    checkRewind();
    // A command between two parts may have changed the very past that was being replayed.
    if (publisher.revision !== revision) {
      playback = finish(playTo(tick));
      state = finish(copyState(playback.engine.sim.state));
    }
    engine.within(() => rewindTo(engine, playback.engine, state, recorder));
    publisher.publish();
    publisher.announceChange();
    const isCopy = state.slices !== playback.engine.sim.state.slices;
    if (isCopy && recorder.keepsFuture) resumable = { playback, revision: publisher.revision };
  }

  const journal: Journal = {
    get firstTick() {
      return recorder.firstTick;
    },
    get lastTick() {
      return recorder.lastTick;
    },
    get canRewind() {
      return engine.observers.has(recorder) && (!isOutside(hostLine.host) || hostLine.host.rewind !== undefined);
    },
    get hosts() {
      return recorder.levels();
    },
    rewind: (tick) => finish(rewindJob(tick)),
    rewindJob,
    worldAt: (tick) => finish(playTo(tick)).world,
    *worldAtJob(tick, watch) {
      checkTick(tick);
      const playback = yield* playTo(Math.min(tick, watch?.fromTick ?? tick));
      watch?.prepare(playback.world);
      return (yield* playOn(playback, tick)).world;
    },
    export(toTick = recorder.lastTick) {
      engine.checkSettled('The journal');
      const tape = recorder.tape(recorder.firstTick, checkTick(toTick));
      const start = JSON.parse(tape.start);
      const recording = cloneJson({
        gloam: 'recording' as const,
        format: RECORDING_FORMAT,
        ...tape,
        start: { ...start, checksum: checksumOf(start) },
      });
      return { ...recording, checksum: checksumOf(recording) };
    },
    stop() {
      if (!engine.observers.delete(recorder)) return;
      // The recorder will not hear of the next change.
      recorder.changing();
      hostLine.tap = undefined;
      stopped();
    },
  };
  return journal;
}

export function createRecorded(engine: Engine, restore: Restore): Recorded {
  let journal: Journal | undefined;
  return {
    get journal() {
      return journal;
    },
    record(options = {}) {
      engine.checkOutside('record');
      checkOptions(options, 'record', ['snapshotEveryMs', 'maxBytes']);
      const limits = {
        snapshotEveryMs: checkNumber(options.snapshotEveryMs ?? 5000, 'snapshotEveryMs', 1),
        maxBytes: checkNumber(options.maxBytes ?? LIMITS.saveBytes / 8, 'maxBytes', 0, LIMITS.saveBytes),
      };
      engine.publisher.publish();
      journal?.stop();
      journal = startJournal(engine, restore, limits, () => {
        journal = undefined;
      });
      return journal;
    },
  };
}
