import type { ChartState } from '../../../../core/charts/state.js';
import { ownTimers } from '../../../../core/charts/timers.js';
import { cloneJson } from '../../../../core/json.js';
import type { Vec3 } from '../../../../core/vector.js';
import type { AwarenessLevel, Belief, Stimulus } from '../../../../streams/perception/memory.js';
import { hasGrudge, targetBelief } from '../../../../streams/perception/target.js';
import type { TreeExplanation } from '../../../trees/explain.js';
import { currentMemory } from '../../perception/index.js';
import { overridesOf } from '../charts.js';
import { explainFight, type FightExplanation } from '../combat/explain.js';
import { compiledOf } from '../content/compiled.js';
import { describeCrossing } from '../crossings.js';
import type { Simulation } from '../scope.js';
import { sensesOf } from '../senses.js';
import type { AgentState, Cause } from '../state.js';
import { mappedVariant } from '../variants.js';
import type { AgentHandleContributions, ExplanationSections } from './contributions.js';

/** Why a chart is in its state. `from`, `event` and `guard` are null in the state that it started in. */
export interface StateExplanation {
  readonly state: string;
  readonly from: string | null;
  /** An event's type, or `after searchMs` for a timer. */
  readonly event: string | null;
  readonly guard: string | null;
  readonly sinceMs: number;
  readonly timers: readonly { readonly name: string; readonly remainingMs: number }[];
  readonly message: string;
}

export interface BeliefView extends Omit<Belief, 'stimuli' | 'reactMs'> {
  readonly stimuli: (Readonly<Stimulus> & { readonly ageMs: number })[];
}

/** Plain JSON. */
export interface AgentExplanation {
  readonly agent: string;
  readonly timeMs: number;
  readonly mode: StateExplanation & {
    readonly group: string;
    readonly overrides: readonly { readonly key: string; readonly mode: string }[];
  };
  readonly fear: StateExplanation & { readonly amount: number; readonly threat: Vec3 | null };
  readonly target: { readonly id: string | null; readonly awareness: AwarenessLevel; readonly message: string };
  /** Null outside a fight. */
  readonly fight: FightExplanation | null;
  /** The best first. */
  readonly beliefs: readonly BeliefView[];
  readonly variant: { readonly name: string | null; readonly playstyle: string | null; readonly message: string };
  readonly tree: TreeExplanation;
  /** All the messages, one a line. */
  readonly summary: string;
}

const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
const nameOf = ({ target }: Belief): string => target ?? 'an unknown source';

function explainState(
  nowMs: number,
  state: string,
  sinceMs: number,
  cause: Cause | null,
  chart: ChartState,
): StateExplanation {
  const timers = ownTimers(chart).map((timer) => ({
    name: 'delay' in timer ? timer.delay : [timer.event.type, timer.event.key].filter(Boolean).join(' '),
    remainingMs: timer.dueMs - nowMs,
  }));
  if (cause === null) {
    const message = `${state}, as it has been from the start.`;
    return { state, from: null, event: null, guard: null, sinceMs, timers, message };
  }
  const { from, event, guard } = cause;
  const how = `${event.startsWith('after ') ? event : `on ${event}`}${guard === null ? '' : `, since ${guard} held`}`;
  const message = `${state} for ${seconds(nowMs - sinceMs)}: it left ${from} ${how}.`;
  return { state, from, event, guard, sinceMs, timers, message };
}

function whyThisTarget(sim: Simulation, agent: AgentState): string {
  const nowMs = sim.state.timeMs;
  const { awareness } = sensesOf(sim, agent);
  const memory = currentMemory(sim, agent);
  const [best, ...others] = memory.beliefs;
  if (best === undefined) return 'none, since it remembers sensing nothing.';
  if (best.level === 'Unaware') {
    return nowMs < best.reactMs
      ? `none yet: it has sensed ${nameOf(best)}, and reacts in ${seconds(best.reactMs - nowMs)}.`
      : `none: awareness of ${nameOf(best)} is ${best.awareness.toFixed(2)}, and suspicion needs ${awareness.suspicious}.`;
  }
  const signs = best.stimuli.map(({ sense, sensedMs }) => `${sense} ${seconds(nowMs - sensedMs)} ago`).join(', ');
  const rivals = others.map((other) => {
    const scores = `${nameOf(other)} scores ${other.score.toFixed(2)}`;
    if (other.level === 'Unaware') return ` ${scores}, and it is Unaware of them.`;
    if (hasGrudge(best, awareness, nowMs) && !hasGrudge(other, awareness, nowMs))
      return ` ${scores}, but has not just hurt it.`;
    if (other.score <= best.score) return ` ${scores}, which is no more.`;
    if (other.score <= best.score + awareness.switchMargin)
      return ` ${scores}, which is within the margin of ${awareness.switchMargin}.`;
    const waitMs = memory.switchedMs + awareness.switchCooldownMs - nowMs;
    return ` ${scores}, but the target cannot change for another ${seconds(Math.max(0, waitMs))}.`;
  });
  return `${nameOf(best)} (${best.level}, by ${signs}), scoring ${best.score.toFixed(2)}.${rivals.join('')}`;
}

function whyThisVariant(sim: Simulation, { archetype, variant, playstyle, pinned }: AgentState): string {
  const name = variant ?? 'none';
  if (pinned) return `${name}, which the game chose.`;
  if (playstyle === null) return `${name}, the default, since no playstyle is known.`;
  const mapped = mappedVariant(sim, archetype, playstyle);
  return mapped === variant ? `${name}, for the playstyle ${playstyle}.` : `${name}, since ${mapped} is broken.`;
}

function contributedSections(sim: Simulation, agent: AgentState): ExplanationSections {
  const systems = sim.systems as readonly AgentHandleContributions[];
  return Object.assign({}, ...systems.map((system) => system.agentSections?.(sim, agent)));
}

const summaryLines = (sections: ExplanationSections): string[] =>
  Object.entries(sections).flatMap(([name, section]) =>
    section === null ? [] : `${name.charAt(0).toUpperCase()}${name.slice(1)}: ${section.message}`,
  );

export function explainAgent(sim: Simulation, agent: AgentState): AgentExplanation {
  const nowMs = sim.state.timeMs;
  const perception = currentMemory(sim, agent);
  const overrides = overridesOf(agent).map(({ key, value }) => ({ key, mode: value }));
  const mode = {
    ...explainState(nowMs, agent.mode, agent.modeSinceMs, agent.modeCause, agent.controllerChart),
    overrides,
  };
  const fear = explainState(nowMs, agent.fear, agent.fearSinceMs, agent.fearCause, agent.fearChart);
  const belief = targetBelief(perception);
  const target = {
    id: belief?.target ?? null,
    awareness: belief?.level ?? 'Unaware',
    message: whyThisTarget(sim, agent),
  };
  const variant = { name: agent.variant, playstyle: agent.playstyle, message: whyThisVariant(sim, agent) };
  const tree = compiledOf(sim, agent).tree.explain(agent.memory, { nowMs });
  const beliefs = cloneJson(perception.beliefs).map(({ reactMs: _, stimuli, ...rest }) => ({
    ...rest,
    stimuli: stimuli.map((stimulus) => ({ ...stimulus, ageMs: nowMs - stimulus.sensedMs })),
  }));
  const fight = explainFight(sim, agent);
  const sections = contributedSections(sim, agent);
  const lines = summaryLines({ mode, link: describeCrossing(agent), fear, target, fight, variant, ...sections });
  return {
    agent: agent.id,
    timeMs: nowMs,
    mode: { ...mode, group: agent.group },
    fear: { ...fear, amount: perception.fear, threat: cloneJson(perception.threat) },
    target,
    fight,
    beliefs,
    variant,
    ...sections,
    tree,
    summary: [...lines, tree.summary].join('\n'),
  };
}
