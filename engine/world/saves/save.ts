import { GloamError } from '../../../core/errors.js';
import { hashJson } from '../../../core/hash.js';
import { finish, type Job } from '../../../core/job.js';
import { cloneJson, type Json } from '../../../core/json.js';
import type { ChartGaps } from '../../kernel/chart-host.js';
import type { KernelEvent, Stamped } from '../../kernel/events.js';
import { keyTreeOf, type SliceLayouts, sliceVersions } from '../../kernel/upgrade.js';
import { contentChanges } from '../content.js';
import { type Extensions, extensionNames, isAlwaysNeeded, neededExtensions } from '../extensions.js';
import { sliceKeyOf } from '../game-systems.js';
import type { Runtime } from '../systems.js';
import { Capture } from './capture.js';
import { checksumOf, type Migration, type Save } from './documents.js';
import { type GameDataNotes, NO_NOTES, noteGameData } from './game-data.js';
import { captureState, type PackedState } from './packed-state.js';
import { pack } from './packing.js';
import { withoutTables } from './tables.js';

export interface SaveData extends Save, SliceLayouts, GameDataNotes, PackedState {
  /** What differed from the default content. */
  readonly content: object;
  readonly space: Json;
  /** Those that listeners had yet to hear. */
  readonly events: readonly Stamped<KernelEvent>[];
  /** Null if they were not noted. */
  readonly chartGaps: ChartGaps | null;
}

export const SAVE_MIGRATIONS: readonly Migration[] = [
  (save) => ({ ...save, versions: {}, initKeys: {}, chartGaps: null, events: [], tables: [], ...NO_NOTES }),
  (save) => ({ ...withoutTables(save), packed: null }),
];

/** Gloam's own systems delete no key that their `init` gave, so only a game's need be noted. */
function initKeysOf(sim: Runtime): SliceLayouts['initKeys'] {
  const keys = ((sim.extensions as Extensions).systems ?? []).map(({ key }) => sliceKeyOf(key));
  return Object.fromEntries(keys.map((key) => [key, keyTreeOf(sim.freshSlices()[key])]));
}

/** Saves and hashes are made at once, so a world needs only one capture for them all. */
const createCapture = (): Capture => new Capture();

function hashOf({ state, packed }: PackedState, space: Json): string {
  const parts = [[{ ...state, remainderMs: 0 }, space], ...(packed ? [packed] : [])];
  return hashJson(parts.map(hashJson));
}

export function hashWorld(sim: Runtime): string {
  const capture = sim.local(createCapture);
  const state = finish(captureState(sim.state, capture));
  return hashOf({ state, packed: finish(pack(capture)) }, sim.space.save());
}

export interface Snapshot {
  readonly save: Omit<SaveData, 'checksum'>;
  /** Gives what `hashWorld` would have given. */
  hash(): string;
}

/**
 * Copies the world, which must not change until this job ends. Its result is the job of packing the copy, which can be
 * done while the world goes on, and needs `capture` until then. `events` are those that listeners have yet to hear.
 */
export function* takeSnapshot(sim: Runtime, capture: Capture, events: SaveData['events'] = []): Job<Job<Snapshot>> {
  // A game’s own host moves on by itself, so it is asked in the first part.
  const { space, host, ...data } = cloneJson(
    { content: contentChanges(sim.content), space: sim.space.save(), host: sim.space.saveHost(), events },
    'A world’s state',
  );
  const chartGaps = sim.charts.gaps();
  const state = yield* captureState(sim.state, capture);
  const hasGameCode = extensionNames(sim.extensions).length > 0;
  const save = {
    gloam: 'save' as const,
    format: SAVE_MIGRATIONS.length + 1,
    needs: neededExtensions(sim.extensions, sim.content),
    versions: sliceVersions(sim),
    initKeys: initKeysOf(sim),
    chartGaps,
    ...(hasGameCode ? noteGameData({ content: data.content, state: sim.state }) : cloneJson(NO_NOTES)),
    ...data,
    state,
    space: { ...(space as object), ...host } as Json,
  };
  return (function* () {
    const packed = yield* pack(capture);
    return { save: { ...save, packed }, hash: () => hashOf({ state, packed }, space) };
  })();
}

export function saveWorld(sim: Runtime, events?: SaveData['events']): SaveData {
  const { save } = finish(finish(takeSnapshot(sim, sim.local(createCapture), events)));
  return { ...save, checksum: checksumOf(save) };
}

/** Throws if the save needs an extension that is neither given nor dropped, and discards the state of those dropped. */
export function checkNeeds(
  save: SaveData,
  extensions: Extensions,
  dropped: readonly string[],
  hasOtherContent: boolean,
): void {
  const present = extensionNames(extensions);
  const absent = save.needs.filter((name) => !present.includes(name));
  const missing = absent.filter((name) => !dropped.includes(name) && (!hasOtherContent || isAlwaysNeeded(name)));
  if (missing.length > 0) {
    const hint = 'If the game has given one up, list it in the option "dropped".';
    throw new GloamError(
      'missing-extension',
      `This save needs extensions that were not given: ${missing.join(', ')}. ${hint}`,
    );
  }
  for (const name of absent) {
    const key = name.replace(/^systems\./, 'game:').replace(/^charts\./, 'chart:');
    delete save.state.slices[key];
    delete save.state.random[key];
  }
}
