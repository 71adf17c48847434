// Between the turns on which something happens, an agent's memory is kept as a block of numbers. As objects it would be
// a dozen places in the heap to wait for on each turn, and as many for the garbage collector to copy after an alarm.
import { Arena, putPlace } from '../../core/arena.js';
import {
  AWARENESS_LEVELS,
  type AwarenessLevel,
  type Belief,
  type Contact,
  createPerceptionMemory,
  type PerceptionMemory,
  type Stimulus,
} from '../../streams/perception-memory.js';
import type { PlayerState } from '../players/state.js';
import type { Simulation } from '../simulation.js';
import { BELIEF, CONTACTS, HEAD, NO_TARGET, NOT_PACKED, STIMULUS, USUAL } from './packed-layout.js';

const { BLOCK_LENGTH, OBSERVED_MS, CONTACT, TOLD_MS, SHOWING, SHOWN_TARGET, SWITCHED_MS, HEAD_LENGTH } = HEAD;
const { WHOLE_LENGTH, TARGET, AWARENESS, SCORE, LEVEL, VISIBLE, STILL_UNTIL_MS, REACT_MS } = BELIEF;
const { FIRST_LOCATION, LAST_LOCATION, BELIEF_LENGTH } = BELIEF;
const { SENSE, DETECTED, EXPIRES_MS, STRENGTH, SENSED_MS } = STIMULUS;
const { LOCATION, RECEIVER_LOCATION, TAGS, HOPS, STIMULUS_LENGTH } = STIMULUS;

/** A game may give every noise a tag of its own. Past this many, memories stay as they are. */
const MOST_TAG_LISTS = 4096;

export type BareBelief = Readonly<Omit<Belief, 'stimuli'>>;

/** Adds it if it is not there. */
function indexIn<Item>(items: Item[], item: Item): number {
  for (let index = 0; index < items.length; index++) if (items[index] === item) return index;
  return items.push(item) - 1;
}

export class PackedMemories extends Arena {
  readonly targets: PlayerState[] = [];
  private readonly senses = ['sight'];
  private readonly tagLists: (readonly string[])[] = [Object.freeze([])];
  private readonly tagIndexes = new Map<string, number>();
  /** Keeps the compiler from dropping the reads of `fetch`. */
  private readonly fetched = new Float64Array(1);

  constructor(private readonly sim: Simulation) {
    super();
  }

  /** Returns the block, or `NOT_PACKED` for a memory that needs the perception stream on its next turn. */
  pack(memory: PerceptionMemory): number {
    const length = this.lengthOf(memory);
    if (length === 0) return NOT_PACKED;
    const block = this.take(length);
    const { numbers } = this;
    numbers[block + BLOCK_LENGTH] = length;
    numbers[block + OBSERVED_MS] = memory.observedMs;
    numbers[block + CONTACT] = CONTACTS.indexOf(memory.contact);
    numbers[block + TOLD_MS] = memory.toldMs;
    numbers[block + SHOWING] = 0;
    numbers[block + SWITCHED_MS] = memory.switchedMs;
    let at = block + HEAD_LENGTH;
    for (let i = 0; i < memory.beliefs.length; i++) at = this.packBelief(memory.beliefs[i] as Belief, at);
    return block;
  }

  /** A copy: the block stays as it is. */
  unpack(block: number): PerceptionMemory {
    const { numbers } = this;
    const memory = createPerceptionMemory();
    memory.observedMs = numbers[block + OBSERVED_MS] as number;
    memory.contact = CONTACTS[numbers[block + CONTACT] as number] as Contact;
    memory.toldMs = numbers[block + TOLD_MS] as number;
    memory.switchedMs = numbers[block + SWITCHED_MS] as number;
    const end = block + (numbers[block + BLOCK_LENGTH] as number);
    let beliefs: Belief[] | undefined;
    for (let at = block + HEAD_LENGTH; at < end; at += numbers[at + WHOLE_LENGTH] as number) {
      const belief = this.beliefAt(at, this.stimuliAt(at));
      if (beliefs === undefined) beliefs = [belief];
      else beliefs.push(belief);
    }
    memory.beliefs = beliefs ?? memory.beliefs;
    return memory;
  }

  release(block: number): void {
    this.giveBack(block, this.numbers[block + BLOCK_LENGTH] as number);
  }

  /** Reads what their turns will. Here the processor waits for all at once, where it would then wait for each. */
  fetch(blocks: readonly number[]): void {
    const { numbers } = this;
    let sum = 0;
    for (let i = 0; i < blocks.length; i++) {
      const at = blocks[i] as number;
      if (at < 0) continue;
      sum += (numbers[at + SHOWN_TARGET] as number) + (numbers[at + BLOCK_LENGTH] as number);
      sum += numbers[at + HEAD_LENGTH + REACT_MS] as number;
    }
    this.fetched[0] = sum;
  }

  bestOf(block: number): BareBelief {
    return this.beliefAt(block + HEAD_LENGTH, NO_STIMULI);
  }

  /** Null for a belief about no one. */
  targetAt(belief: number): PlayerState | null {
    const index = this.numbers[belief + TARGET] as number;
    return index === NO_TARGET ? null : (this.targets[index] as PlayerState);
  }

  /** Whether the target was in sight at the latest look. */
  hasInSight(block: number, target: object): boolean {
    const { numbers } = this;
    const end = block + (numbers[block + BLOCK_LENGTH] as number);
    for (let at = block + HEAD_LENGTH; at < end; at += numbers[at + WHOLE_LENGTH] as number)
      if (numbers[at + VISIBLE] === 1 && this.targetAt(at) === target) return true;
    return false;
  }

  /** 0 if it cannot be packed. */
  private lengthOf({ beliefs, fear, fearLevel, threat, inbox, observedMs }: PerceptionMemory): number {
    if (beliefs.length === 0 || observedMs < 0 || inbox !== null || this.tagLists.length > MOST_TAG_LISTS) return 0;
    if (fear > 0 || fearLevel !== 'none' || threat !== null) return 0;
    let length = HEAD_LENGTH;
    for (const { target, exposed, stimuli } of beliefs) {
      if (exposed || stimuli.length === 0 || (target !== null && this.sim.find(target)?.kind !== 'player')) return 0;
      length += BELIEF_LENGTH + stimuli.length * STIMULUS_LENGTH;
    }
    return length;
  }

  /** Returns where it ends. */
  private packBelief(belief: Belief, start: number): number {
    const { numbers } = this;
    const { target } = belief;
    numbers[start + TARGET] = target === null ? NO_TARGET : indexIn(this.targets, this.sim.find(target) as PlayerState);
    numbers[start + AWARENESS] = belief.awareness;
    numbers[start + SCORE] = belief.score;
    numbers[start + LEVEL] = AWARENESS_LEVELS.indexOf(belief.level);
    numbers[start + VISIBLE] = belief.visible ? 1 : 0;
    numbers[start + STILL_UNTIL_MS] = 0;
    numbers[start + REACT_MS] = belief.reactMs;
    putPlace(numbers, start + FIRST_LOCATION, belief.firstLocation);
    putPlace(numbers, start + LAST_LOCATION, belief.lastKnownLocation);
    let at = start + BELIEF_LENGTH;
    for (const stimulus of belief.stimuli) {
      numbers[at + SENSE] = indexIn(this.senses, stimulus.sense);
      numbers[at + DETECTED] = stimulus.detected ? 1 : 0;
      numbers[at + EXPIRES_MS] = stimulus.expiresMs;
      numbers[at + STRENGTH] = stimulus.strength;
      numbers[at + SENSED_MS] = stimulus.sensedMs;
      putPlace(numbers, at + LOCATION, stimulus.location);
      putPlace(numbers, at + RECEIVER_LOCATION, stimulus.receiverLocation);
      numbers[at + TAGS] = stimulus.tags.length === 0 ? USUAL : this.indexOfTags(stimulus.tags);
      numbers[at + HOPS] = stimulus.hops;
      at += STIMULUS_LENGTH;
    }
    numbers[start + WHOLE_LENGTH] = at - start;
    return at;
  }

  private indexOfTags(tags: readonly string[]): number {
    const key = JSON.stringify(tags);
    const index = this.tagIndexes.get(key) ?? this.tagLists.push(Object.freeze([...tags])) - 1;
    this.tagIndexes.set(key, index);
    return index;
  }

  private beliefAt(at: number, stimuli: Stimulus[]): Belief {
    const { numbers } = this;
    return {
      target: this.targetAt(at)?.id ?? null,
      awareness: numbers[at + AWARENESS] as number,
      level: AWARENESS_LEVELS[numbers[at + LEVEL] as number] as AwarenessLevel,
      score: numbers[at + SCORE] as number,
      visible: numbers[at + VISIBLE] === 1,
      exposed: false,
      reactMs: numbers[at + REACT_MS] as number,
      firstLocation: this.placeAt(at + FIRST_LOCATION),
      lastKnownLocation: this.placeAt(at + LAST_LOCATION),
      stimuli,
    };
  }

  private stimuliAt(belief: number): Stimulus[] {
    const end = belief + (this.numbers[belief + WHOLE_LENGTH] as number);
    const stimuli = [this.stimulusAt(belief + BELIEF_LENGTH)];
    for (let at = belief + BELIEF_LENGTH + STIMULUS_LENGTH; at < end; at += STIMULUS_LENGTH)
      stimuli.push(this.stimulusAt(at));
    return stimuli;
  }

  private stimulusAt(at: number): Stimulus {
    const { numbers } = this;
    const receiver = at + RECEIVER_LOCATION;
    return {
      sense: this.senses[numbers[at + SENSE] as number] as string,
      detected: numbers[at + DETECTED] === 1,
      strength: numbers[at + STRENGTH] as number,
      sensedMs: numbers[at + SENSED_MS] as number,
      expiresMs: numbers[at + EXPIRES_MS] as number,
      location: this.placeAt(at + LOCATION),
      receiverLocation: {
        x: numbers[receiver] as number,
        y: numbers[receiver + 1] as number,
        z: numbers[receiver + 2] as number,
      },
      tags: this.tagLists[numbers[at + TAGS] as number] as readonly string[],
      hops: numbers[at + HOPS] as number,
    };
  }
}

const NO_STIMULI: Stimulus[] = [];

export const createPackedMemories = (sim: Simulation): PackedMemories => new PackedMemories(sim);
