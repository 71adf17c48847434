import { checkNumber, checkOptions, invalidArgument } from '../../core/arguments.js';
import { GloamError, messageOf } from '../../core/errors.js';
import type { Host } from '../../core/host.js';
import { sameJson } from '../../core/json.js';
import { Engine as KernelEngine } from '../kernel/engine.js';
import { type AnyHost, HostLine } from '../kernel/host-line.js';
import { Runtime as KernelRuntime } from '../kernel/runtime.js';
import { createKernelState, type KernelState } from '../kernel/state.js';
import { upgradeBodies, upgradeSlices } from '../kernel/upgrade.js';
import { type BuiltInHost, createSpace, restoreSpace } from '../space/create-space.js';
import { type ContentInput, contentChanges, defineContent } from './content.js';
import { checkContentCode, checkExtensions, type Extensions } from './extensions.js';
import { createFreshSlices } from './fresh-slices.js';
import { gameCharts } from './game-charts.js';
import { gameSystems } from './game-systems.js';
import { createRecorded } from './journal/journal.js';
import { openDocument, type Save } from './saves/documents.js';
import { restoreGameData } from './saves/game-data.js';
import { unpackState } from './saves/packed-state.js';
import { checkNeeds, SAVE_MIGRATIONS, type SaveData } from './saves/save.js';
import { type Content, type Engine, type Runtime, SYSTEMS } from './systems.js';
import type { World } from './world.js';
import { verifyState, worldCommands } from './world-commands.js';
import { createWorldHandle } from './world-handle.js';

interface CommonOptions {
  readonly content?: ContentInput;
  readonly host?: Host | BuiltInHost;
  readonly extensions?: Extensions;
}

export interface WorldOptions extends CommonOptions {
  readonly seed: number;
}

/** Without `content`, the save's own is used. A built-in host is part of the save; a game's own must be given again. */
export interface LoadOptions extends CommonOptions {
  /** False opens a save that was edited on purpose. Nothing then guards against damage. */
  readonly checksum?: boolean;
  /** Extensions that the game has given up on purpose, as `save.needs` names them. Their state is discarded. */
  readonly dropped?: readonly string[];
}

const COMMON_OPTIONS = ['content', 'host', 'extensions'];

function assemble(
  state: KernelState,
  content: Content,
  host: AnyHost,
  extensions: Extensions,
): { engine: Engine; world: World } {
  const added = [
    worldCommands,
    gameCharts(extensions.charts ?? {}),
    gameSystems(extensions.systems ?? [], () => world),
  ];
  const hostLine = new HostLine();
  hostLine.host = host;
  const space = createSpace(hostLine.wrap(host));
  const runtime = new KernelRuntime({
    state,
    content,
    space,
    hostLine,
    extensions,
    systems: SYSTEMS,
    added,
    freshSlices,
  });
  const engine: Engine = new KernelEngine(runtime as Runtime);
  const world = createWorldHandle(engine, createRecorded(engine, restoreWorld));
  return { engine, world };
}

function startWorld(seed: number, content: Content, extensions: Extensions, host?: AnyHost) {
  const bodyLists = SYSTEMS.flatMap(({ bodies }) => bodies?.list ?? []);
  const started = assemble(createKernelState(seed, bodyLists), content, host, extensions);
  started.engine.within(() => started.engine.sim.start());
  return started;
}

const freshSlices = createFreshSlices((...parts) => startWorld(...parts).engine.sim.state.slices);

/** Makes an empty world: on open ground with the stock content, unless the options say otherwise. */
export function createWorld(options: WorldOptions): World {
  checkOptions(options, 'createWorld', ['seed', ...COMMON_OPTIONS]);
  const seed = checkNumber(options.seed, 'seed', -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  const extensions = checkExtensions(options.extensions ?? {});
  const content = defineContent(options.content);
  checkContentCode(content, extensions);
  return startWorld(seed, content, extensions, options.host).world;
}

/** Makes a world from a save, given as the value or as its JSON text. */
export function loadWorld(save: Save | string, options: LoadOptions = {}): World {
  return restoreWorld(save, options).world;
}

/** `parsed` is for the journal, which has made and parsed the save itself, so that it needs no copy and no checksum. */
export function restoreWorld(
  save: Save | string,
  options: LoadOptions,
  parsed?: Record<string, unknown>,
): { engine: Engine; world: World } {
  checkOptions(options, 'loadWorld', ['checksum', 'dropped', ...COMMON_OPTIONS]);
  const { dropped = [] } = options;
  if (!Array.isArray(dropped)) throw invalidArgument('dropped', 'a list such as ["systems.weather"]', dropped);
  const extensions = checkExtensions(options.extensions ?? {});
  const given = options.content === undefined ? undefined : defineContent(options.content);
  const { document, intact } = parsed
    ? { document: parsed, intact: true }
    : openDocument(save, 'save', SAVE_MIGRATIONS);
  const saved = document as unknown as SaveData;
  const { content, state, space } = saved;
  const isTrusted = intact || options.checksum === false;
  const damaged = (cause?: unknown): GloamError =>
    new GloamError(
      'invalid-save',
      `This save is damaged: ${isTrusted ? messageOf(cause) : 'its checksum does not match.'}`,
      { cause },
    );
  try {
    unpackState(saved);
    restoreGameData(saved);
    checkNeeds(saved, extensions, dropped, given !== undefined);
    // The host is told of nothing until the save has passed, so that a refused load leaves the game as it was.
    const { engine, world } = assemble(state, given ?? defineContent(content), undefined, extensions);
    const { sim } = engine;
    checkContentCode(sim.content, extensions);
    upgradeSlices(sim, saved, sim.freshSlices());
    upgradeBodies(sim);
    verifyState(sim);
    const refitCharts = sim.charts.planRefit(saved.chartGaps);
    if (!isTrusted) throw damaged();
    sim.hostLine.host = options.host;
    engine.within(() => {
      sim.use(sim.content, restoreSpace(space, sim.bodies.all(), sim.hostLine.wrap(options.host)));
      for (const event of saved.events) sim.outbox.push(event);
      sim.charts.wakeAll();
      sim.start();
      refitCharts();
      // To the systems, other content at a load is a hot reload.
      if (given !== undefined && !sameJson(contentChanges(given), content)) sim.emit({ type: 'content.changed' });
      sim.react();
    });
    return { engine, world };
  } catch (error) {
    // A chart state that is gone is worth naming in any case. Other faults of a damaged save are only symptoms.
    const isPlain =
      error instanceof GloamError && error.code !== 'internal' && (isTrusted || error.code === 'invalid-save');
    throw isPlain ? error : damaged(error);
  }
}
