// Most beliefs are about someone who has gone, and all that a turn does to one is to lower a number. While its agent's
// tree sleeps, that number is lowered here, in a typed array, and written back before anything reads it. Nothing here
// is saved, and the sums are those of the perception stream, so the run is the same as if every turn had been taken.
import { memoize } from '../../core/memo.js';
import { grown } from '../../hosts/roster.js';
import { AWARENESS_LEVELS, type Belief } from '../../streams/perception-memory.js';
import type { AwarenessTuning } from '../../streams/senses.js';
import type { Content } from '../content.js';
import type { PlayerState } from '../players/state.js';
import type { Simulation } from '../simulation.js';
import { FADING_KEYS, showFading } from './nodes/sensing.js';
import type { AgentState } from './state.js';

export const NOT_FADING = -1;

/** Offsets into a row. */
const AWARENESS = 0;
const OBSERVED_MS = 1;
const DECAY_PER_SECOND = 2;
/** Below this the level falls, and at this time a stimulus is forgotten: either takes a real turn. */
const LEAST = 3;
const EXPIRES_MS = 4;
/** What the tree's `updatePerception` would last have written, or one of the two values below. */
const SHOWN = 5;
const SHOWN_X = 6;
const SHOWN_Y = 7;
const SHOWN_Z = 8;
const ROW_LENGTH = 9;
const NOT_YET = -1;
const NEVER = -2;

const namesFadingKey = memoize((trees: Content['trees']) => {
  const text = JSON.stringify(trees);
  return FADING_KEYS.some((key) => text.includes(`"${key}"`));
});

/** Not if a sleeping node might be watching the very numbers that would lag. */
export function allowsFading({ content, extensions: { tasks, conditions, services } }: Simulation): boolean {
  const gameNodes = [tasks, conditions, services].flatMap((table) => Object.values(table ?? {}));
  return !namesFadingKey(content.trees) && !gameNodes.some((node) => 'steady' in node && node.steady);
}

/** Its one belief, if nothing else is on its mind and nothing more is known of the target. */
function fadingBelief({ perception: { beliefs, fear, inbox, observedMs } }: AgentState): Belief | undefined {
  if (beliefs.length !== 1 || fear > 0 || inbox !== null) return undefined;
  const belief = beliefs[0] as Belief;
  if (belief.visible || belief.exposed || observedMs < belief.reactMs) return undefined;
  return belief.stimuli.some(({ detected }) => detected) ? undefined : belief;
}

export class Fading {
  private rows = new Float64Array(0);
  private readonly targets: (PlayerState | null)[] = [];
  private readonly free: number[] = [];

  constructor(private readonly sim: Simulation) {}

  /** Returns the agent's row, or `NOT_FADING`. `isShown` says that its tree copies the belief on every turn. */
  begin(agent: AgentState, tuning: AwarenessTuning, isShown: boolean): number {
    const belief = fadingBelief(agent);
    const target = belief && (belief.target === null ? null : this.sim.find(belief.target));
    if (belief === undefined || target === undefined || target?.kind === 'agent') return NOT_FADING;
    const row = this.free.pop() ?? this.targets.length;
    const at = row * ROW_LENGTH;
    this.targets[row] = target;
    this.rows = grown(this.rows, at + ROW_LENGTH);
    const { rows } = this;
    const level = AWARENESS_LEVELS.indexOf(belief.level);
    const entry = level === 1 ? tuning.suspicious : level === 2 ? tuning.alerted : 1;
    rows[at + AWARENESS] = belief.awareness;
    rows[at + OBSERVED_MS] = agent.perception.observedMs;
    rows[at + DECAY_PER_SECOND] = tuning.decayPerSecond;
    rows[at + LEAST] = level === 0 ? 0 : Math.max(entry - tuning.hysteresis, Number.MIN_VALUE);
    rows[at + EXPIRES_MS] = belief.stimuli.reduce((least, { expiresMs }) => Math.min(least, expiresMs), Infinity);
    rows[at + SHOWN] = isShown ? NOT_YET : NEVER;
    return row;
  }

  /** In place of a turn at sensing that found nothing. False, with nothing changed, if it must be a real one. */
  sense(row: number): boolean {
    const { rows } = this;
    const { timeMs } = this.sim.state;
    const at = row * ROW_LENGTH;
    const seconds = (timeMs - (rows[at + OBSERVED_MS] as number)) / 1000;
    const awareness = Math.max(0, (rows[at + AWARENESS] as number) - (rows[at + DECAY_PER_SECOND] as number) * seconds);
    if (awareness < (rows[at + LEAST] as number) || timeMs >= (rows[at + EXPIRES_MS] as number)) return false;
    if (this.targets[row]?.isDead) return false;
    rows[at + AWARENESS] = awareness;
    rows[at + OBSERVED_MS] = timeMs;
    return true;
  }

  /** In place of a tick of the sleeping tree. */
  think(row: number): void {
    const { rows } = this;
    const at = row * ROW_LENGTH;
    if (rows[at + SHOWN] === NEVER) return;
    rows[at + SHOWN] = rows[at + AWARENESS] as number;
    const position = this.targets[row]?.position;
    if (position === undefined) return;
    rows[at + SHOWN_X] = position.x;
    rows[at + SHOWN_Y] = position.y;
    rows[at + SHOWN_Z] = position.z;
  }

  writeBack(row: number, { perception, blackboard }: AgentState): void {
    const read = (offset: number) => this.rows[row * ROW_LENGTH + offset] as number;
    const belief = perception.beliefs[0] as Belief;
    belief.awareness = read(AWARENESS);
    belief.score = belief.awareness;
    perception.observedMs = read(OBSERVED_MS);
    if (read(SHOWN) < 0) return;
    const place = this.targets[row] ? { x: read(SHOWN_X), y: read(SHOWN_Y), z: read(SHOWN_Z) } : undefined;
    showFading(blackboard, read(SHOWN), read(SHOWN), place);
  }

  end(row: number, agent: AgentState): void {
    this.writeBack(row, agent);
    this.targets[row] = null;
    this.free.push(row);
  }
}
