// Who is waiting to speak, and who has spoken. Within earshot, one speaks at a time.

import { lookUp } from '../../../core/names.js';
import { copy, distanceSquared, type Vec3 } from '../../../core/vector.js';
import { type AgentState, agentOf, compiledOf } from '../agents/index.js';
import { type Choice, chooseLine } from './choose.js';
import type { Concept, Facts } from './content.js';
import { companyOf, factsOf } from './facts.js';
import type { Simulation, Subsystem } from './scope.js';

const MOST_WAITING = 32;
const MOST_REMEMBERED = 128;
/** A line without a duration of its own takes this long, and this long again for each character. */
const LEAST_MS = 600;
const MS_PER_CHARACTER = 55;
/** The silence between two speakers. */
const BREATH_MS = 250;

interface Urge {
  readonly agent: string;
  readonly concept: string;
  /** Of the occasion, besides those of the speaker. */
  readonly facts: Facts;
  /** The speaker's group of modes when the urge came. If that changes, the moment has passed. Null for a reply. */
  readonly group: string | null;
  readonly replyTo: string | null;
  readonly expiresMs: number;
  /** When the line that it is waiting for will have ended. */
  silenceMs?: number | undefined;
}

/** A line that has been spoken. */
export interface Bark {
  readonly agent: string;
  readonly concept: string;
  readonly line: string;
  readonly text: string;
  readonly position: Vec3;
  readonly startedMs: number;
  readonly endsMs: number;
  readonly why: string;
}

interface Speech {
  /** The highest priority first, and at most one for each agent. */
  waiting: Urge[];
  /** Oldest first. */
  spoken: Bark[];
}

export const speechSlice = { key: 'barks', init: (): Speech => ({ waiting: [], spoken: [] }) };

const conceptOf = (sim: Simulation, name: string): Concept | undefined => lookUp(sim.content.barks.concepts, name);

const canSpeak = (sim: Simulation, agent: AgentState): boolean =>
  (agent.group !== 'disabled' || agent.mode === 'scripted') && compiledOf(sim, agent).archetype.voice !== null;

function enqueue(sim: Simulation, urge: Urge): void {
  const speech = sim.slice(speechSlice);
  const priorityOf = ({ concept }: Urge) => conceptOf(sim, concept)?.priority ?? -Infinity;
  const own = speech.waiting.find(({ agent }) => agent === urge.agent);
  // An urge from a moment that has passed must not keep out one from this moment.
  if (own?.group === urge.group && priorityOf(own) > priorityOf(urge)) return;
  const others = speech.waiting.filter((other) => other !== own);
  const at = others.findIndex((other) => priorityOf(other) < priorityOf(urge));
  speech.waiting = others.toSpliced(at < 0 ? others.length : at, 0, urge).slice(0, MOST_WAITING);
}

/** Gives an agent something to say. It says it at the end of this tick, or after a silence, or not at all. */
export function bark(sim: Simulation, id: string, name: string, facts: Facts = {}): void {
  const agent = agentOf(sim, id);
  const concept = conceptOf(sim, name);
  if (!sim.content.barks.enabled || agent === undefined || concept === undefined || !canSpeak(sim, agent)) return;
  const expiresMs = sim.state.timeMs + sim.content.tickMs + concept.waitMs;
  enqueue(sim, { agent: id, concept: name, facts, group: agent.group, replyTo: null, expiresMs });
}

/** Keeps the lines that can still hold another back, and each agent's latest, to be explained. */
function remember(sim: Simulation, bark: Bark): void {
  const speech = sim.slice(speechSlice);
  const spoken = [...speech.spoken, bark];
  const latest = new Map(spoken.map((said) => [said.agent, said]));
  function matters(said: Bark): boolean {
    const heldMs = Math.max(BREATH_MS, sim.content.barks.repeatMs, conceptOf(sim, said.concept)?.cooldownMs ?? 0);
    if (sim.state.timeMs < said.endsMs + heldMs) return true;
    return latest.get(said.agent) === said && sim.find(said.agent) !== undefined;
  }
  speech.spoken = spoken.filter(matters).slice(-MOST_REMEMBERED);
}

function speak(sim: Simulation, speaker: AgentState, urge: Urge, { reply }: Concept, { id, line, why }: Choice): void {
  const { timeMs } = sim.state;
  const { agent, concept, replyTo } = urge;
  const { text, durationMs = LEAST_MS + MS_PER_CHARACTER * text.length } = line;
  const endsMs = timeMs + durationMs;
  remember(sim, { agent, concept, line: id, text, position: copy(speaker.position), startedMs: timeMs, endsMs, why });
  sim.emit({ type: 'agent.barked', agent, concept, line: id, text, durationMs, replyTo });
  const answer = reply === null || replyTo !== null ? undefined : conceptOf(sim, reply);
  const listener = answer && companyOf(sim, speaker).find((other) => canSpeak(sim, other));
  if (!answer || !listener || reply === null) return;
  const expiresMs = endsMs + BREATH_MS + answer.waitMs;
  enqueue(sim, {
    agent: listener.id,
    concept: reply,
    facts: { inReplyTo: id },
    group: null,
    replyTo: agent,
    expiresMs,
  });
}

/** Speaks the urge, or drops it. False if it must wait for a silence. */
function settle(sim: Simulation, urge: Urge): boolean {
  const { timeMs } = sim.state;
  const { earshot, repeatMs } = sim.content.barks;
  const speaker = agentOf(sim, urge.agent);
  const concept = conceptOf(sim, urge.concept);
  if (speaker === undefined || concept === undefined || timeMs > urge.expiresMs) return true;
  if (!canSpeak(sim, speaker) || speaker.group !== (urge.group ?? speaker.group)) return true;
  if (timeMs < (urge.silenceMs ?? 0)) return false;
  const here = copy(speaker.position);
  const { spoken } = sim.slice(speechSlice);
  const isUnderWay = ({ endsMs }: Bark) => timeMs < endsMs + BREATH_MS;
  // A straight line is the least that a voice can travel, so this errs towards silence. A speaker may walk as it talks.
  const placeOf = (said: Bark) => (isUnderWay(said) && sim.find(said.agent)?.position) || said.position;
  const isHeard = (said: Bark) =>
    said.agent === urge.agent || distanceSquared(placeOf(said), here) <= earshot * earshot;
  const isCooling = (said: Bark) => timeMs < said.startedMs + concept.cooldownMs && said.concept === urge.concept;
  if (spoken.some((said) => isCooling(said) && isHeard(said))) return true;
  const awaited = spoken.findLast((said) => isUnderWay(said) && isHeard(said));
  urge.silenceMs = awaited && awaited.endsMs + BREATH_MS;
  if (awaited !== undefined) return false;
  const stale = new Set(
    spoken.filter(isHeard).flatMap(({ line, startedMs }) => (timeMs < startedMs + repeatMs ? line : [])),
  );
  const choice = chooseLine(sim, urge.concept, Object.assign({}, urge.facts, factsOf(sim, speaker)), stale);
  if (choice !== undefined) speak(sim, speaker, urge, concept, choice);
  return true;
}

function cutShort(sim: Simulation, speech: Speech, agent: string): void {
  const { timeMs } = sim.state;
  const at = speech.spoken.findIndex((said) => said.agent === agent && said.endsMs > timeMs);
  const said = speech.spoken[at];
  if (said === undefined) return;
  speech.spoken[at] = { ...said, endsMs: timeMs };
  speech.waiting = speech.waiting.filter(({ replyTo }) => replyTo !== agent);
  for (const urge of speech.waiting) urge.silenceMs = undefined;
  sim.emit({ type: 'agent.barkCut', agent, line: said.line });
}

export const speechSubsystem: Subsystem<Speech> = {
  ...speechSlice,
  phase: 'publish',
  step(speech, sim) {
    for (const urge of speech.waiting) {
      if (!speech.waiting.includes(urge)) continue;
      if (!sim.content.barks.enabled || settle(sim, urge))
        speech.waiting = speech.waiting.filter((other) => other !== urge);
    }
  },
  on: {
    'agent.modeChanged'({ agent: id }, speech, sim) {
      const agent = agentOf(sim, id);
      if (agent?.group === 'disabled' && !canSpeak(sim, agent)) cutShort(sim, speech, id);
    },
    'agent.removed': ({ agent }, speech, sim) => cutShort(sim, speech, agent),
    'level.changed': (_, speech) => void Object.assign(speech, speechSlice.init()),
  },
};
