// Attack tokens. Those who would attack a target stand in one queue, and the first few in it hold the tokens.

import { targetOf } from '../../perception/index.js';
import { compiledOf } from '../content/compiled.js';
import type { Simulation, Subsystem } from '../scope.js';
import { enemyScale } from '../slice.js';
import type { AgentState } from '../state.js';

interface Claim {
  readonly agent: string;
  readonly target: string;
  /** When it reached the front of the queue, or null while it waits. */
  heldSinceMs: number | null;
}

const claimsOf = (sim: Simulation): Claim[] => sim.slice(tokensSubsystem);
const createIndex = (sim: Simulation) => new Map(claimsOf(sim).map((claim) => [claim.agent, claim]));
const claimOf = (sim: Simulation, id: string): Claim | undefined => sim.local(createIndex).get(id);

/** How many may attack one target at once, at the present difficulty. */
export const tokenCount = (sim: Simulation): number =>
  Math.max(1, Math.round(sim.content.fights.tokens * enemyScale(sim).skill));

/** The ids of those who hold a target's tokens, and of those who wait for one, each in order of asking. */
export function tokenQueue(sim: Simulation, target: string): { holders: string[]; waiting: string[] } {
  const claims = claimsOf(sim).filter((claim) => claim.target === target);
  const ids = (holds: boolean) =>
    claims.filter(({ heldSinceMs }) => (heldSinceMs !== null) === holds).map(({ agent }) => agent);
  return { holders: ids(true), waiting: ids(false) };
}

export const holdsToken = (sim: Simulation, { id }: AgentState): boolean =>
  typeof claimOf(sim, id)?.heldSinceMs === 'number';

export const waitsForToken = (sim: Simulation, { id }: AgentState): boolean => claimOf(sim, id)?.heldSinceMs === null;

function handOut(sim: Simulation, target: string): void {
  let left = tokenCount(sim);
  for (const claim of claimsOf(sim)) {
    if (claim.target !== target) continue;
    claim.heldSinceMs ??= sim.state.timeMs;
    if (--left === 0) return;
  }
}

/** Leaves the queue, and passes on any token. */
export function releaseToken(sim: Simulation, id: string): void {
  const claim = claimOf(sim, id);
  if (claim === undefined) return;
  const claims = claimsOf(sim);
  claims.splice(claims.indexOf(claim), 1);
  sim.local(createIndex).delete(id);
  handOut(sim, claim.target);
}

/** Joins the target's queue, or keeps its place there. True if the agent may attack. */
export function claimToken(sim: Simulation, agent: AgentState, target: string): boolean {
  if (!compiledOf(sim, agent).archetype.attack.needsToken) return true;
  const held = claimOf(sim, agent.id);
  const isOverdue = sim.state.timeMs - (held?.heldSinceMs ?? Infinity) > sim.content.fights.tokenMs;
  if (held?.target !== target || isOverdue) {
    releaseToken(sim, agent.id);
    const claim = { agent: agent.id, target, heldSinceMs: null };
    sim.local(createIndex).set(agent.id, claim);
    claimsOf(sim).push(claim);
  }
  handOut(sim, target);
  return holdsToken(sim, agent);
}

/** After an attack: goes to the back of the queue, which is its front if few are in it. */
export function passToken(sim: Simulation, agent: AgentState): void {
  const claim = claimOf(sim, agent.id);
  releaseToken(sim, agent.id);
  if (claim !== undefined) claimToken(sim, agent, claim.target);
}

/** A tree that was replaced, or that is a game's own, may never come back to the task that made the claim. */
function isAbandoned(sim: Simulation, { agent: id, target, heldSinceMs }: Claim): boolean {
  const agent = sim.find(id);
  if (agent?.kind !== 'agent') return true;
  if (agent.swinging) return false;
  const heldMs = sim.state.timeMs - (heldSinceMs ?? Infinity);
  return targetOf(agent)?.target !== target || heldMs > 2 * sim.content.fights.tokenMs;
}

export const tokensSubsystem: Subsystem<Claim[]> = {
  key: 'attackTokens',
  phase: 'think',
  init: () => [],
  step(claims, sim) {
    if (claims.length === 0) return;
    for (const { agent } of claims.filter((claim) => isAbandoned(sim, claim))) releaseToken(sim, agent);
  },
  on: {
    'agent.modeChanged'({ agent, to }, _, sim) {
      if (to !== 'chasing' && to !== 'attacking') releaseToken(sim, agent);
    },
    'agent.removed': ({ agent }, _, sim) => releaseToken(sim, agent),
  },
};
