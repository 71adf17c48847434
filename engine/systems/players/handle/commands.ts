import { from, type ObservableInput, Subscription } from 'rxjs';
import { checkOptions, invalidArgument } from '../../../../core/arguments.js';
import { GloamError, messageOf, textOf } from '../../../../core/errors.js';
import { isRecord } from '../../../../core/json.js';
import { lookUp } from '../../../../core/names.js';
import { checkPlayerEvent, type PlayerEvent } from '../../../../machines/player/events.js';
import { refusal, type Verdict } from '../../../../machines/player/verdict.js';
import type { PlayerReport } from '../../../../streams/player/report.js';
import { eventsOfSignal } from '../../../../streams/player/signals.js';
import { hasQueued, type RequestEvent, reportSignalFault, requestState, tellPlayer } from '../commands.js';
import { hasLeft, removedError } from '../lookup.js';
import { facePlayer, movePlayer, placePlayer, steerPlayer, stopPlayer } from '../moves.js';
import { isReportType, reportOnPlayer } from '../report.js';
import type { Command, Engine } from '../scope.js';
import type { PlayerState } from '../state.js';
import type { PlayerCommands, PlayerSignal } from './types.js';
import { removedVerdict } from './view.js';

const QUEUED = refusal('Queued', 'queue', 'Another change is under way.');
/** Signals that wait behind a queued request. If "reload ended" overtook "reload started", it would never end. */
const KEEP_ORDER: readonly PlayerEvent['type'][] = ['complete', 'setStance', 'restore'];

/** Gives commands on behalf of one player's handle, and refuses once that player has been removed. */
export function commandsFor(engine: Engine, player: PlayerState) {
  return <Args, Result>(command: Command<Args & { player: string }, Result>, args: Args): Result => {
    if (hasLeft(engine.sim, player)) throw removedError(player.id);
    return engine.run(command, { player: player.id, ...args });
  };
}

export function createPlayerCommands(engine: Engine, player: PlayerState): PlayerCommands {
  const { sim } = engine;
  const { id } = player;
  const isRemoved = () => hasLeft(sim, player);

  const run = commandsFor(engine, player);
  const tell = (event: PlayerEvent): boolean => run(tellPlayer, { event });
  const report = (given: PlayerReport): void => run(reportOnPlayer, { report: given });

  function request(event: RequestEvent): Verdict {
    if (isRemoved()) return removedVerdict(id);
    if (!engine.delivering) return run(requestState, { event });
    checkPlayerEvent(sim.content.player, event);
    engine.defer(requestState, { player: id, event });
    return QUEUED;
  }

  function signal(given: PlayerSignal): void {
    const name = textOf(isRecord(given) ? given.type : given);
    const config = sim.content.player;
    if (isRemoved()) throw removedError(id);
    if (isRecord(given) && isReportType(name) && lookUp(config.signals, name) === undefined) {
      report(given as PlayerReport);
      return;
    }
    for (const event of eventsOfSignal(config, name)) {
      if (event.type === 'request') request(event);
      else if (isRemoved()) return;
      else if (KEEP_ORDER.includes(event.type) && engine.delivering && hasQueued(sim, player))
        engine.defer(tellPlayer, { player: id, event });
      else tell(event);
    }
  }

  function connect(signals$: ObservableInput<PlayerSignal>): Subscription {
    if (isRemoved()) throw removedError(id);
    const source$ = observe(signals$);
    const connection = new Subscription();
    const end = () => connection.unsubscribe();
    function fail(error: unknown): void {
      const code = error instanceof GloamError ? error.code : 'extension-failed';
      if (!connection.closed) engine.run(reportSignalFault, { player: id, code, message: messageOf(error) });
    }
    function next(given: PlayerSignal): void {
      try {
        if (!connection.closed && !isRemoved()) signal(given);
      } catch (error) {
        fail(error);
      }
    }
    connection.add(engine.listen('player.removed', () => isRemoved() && end(), end));
    connection.add(
      source$.subscribe({
        next,
        error: (error) => {
          fail(error);
          end();
        },
        complete: end,
      }),
    );
    return connection;
  }

  return {
    request: (state, options) =>
      request({ ...optionsOf(options, 'request', ['priority', 'bufferMs']), type: 'request', state }),
    complete: (state) => tell({ type: 'complete', state }),
    setStance: (state) => void tell({ type: 'setStance', state }),
    force(value, options) {
      tell({ ...optionsOf(options, 'force', ['key', 'priority', 'durationMs', 'reason']), type: 'force', value });
    },
    release: (key) => tell({ type: 'release', key }),
    restore: () => void tell({ type: 'restore' }),
    releaseAll: () => void tell({ type: 'releaseAll' }),
    respawn: () => tell({ type: 'respawn' }),
    setOverlay: (overlay) => void tell({ type: 'setOverlay', overlay }),
    setFlag: (tag, options) => void tell({ ...optionsOf(options, 'setFlag', ['durationMs']), type: 'setFlag', tag }),
    clearFlag: (tag) => void tell({ type: 'clearFlag', tag }),
    report,
    signal,
    connect,
    place: (position, facing) => run(placePlayer, { position, facing }),
    steer: (direction) => run(steerPlayer, { direction }),
    moveTo: (to) => run(movePlayer, { to }),
    stop: () => run(stopPlayer, {}),
    face: (direction) => run(facePlayer, { direction }),
  };
}

function observe(signals$: ObservableInput<PlayerSignal>) {
  try {
    if (typeof signals$ !== 'string') return from(signals$);
  } catch {
    // RxJS's own message does not say which call was at fault.
  }
  throw invalidArgument('The signals given to connect', 'an observable', signals$);
}

export function optionsOf<Options>(
  options: Options | undefined,
  call: string,
  known: readonly string[],
): Partial<Options> {
  if (options !== undefined) checkOptions(options, call, known);
  return options ?? {};
}
