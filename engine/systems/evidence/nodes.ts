// The tree's side of evidence: going to a find and dealing with it, or running to tell a guard.

import { copy, distance, distanceSquared, type Vec3 } from '../../../core/vector.js';
import { ALLOWS_SLEEP, type TreeContext, type TreeStatus } from '../../trees/behaviours.js';
import {
  type AgentEnvironment,
  type AgentState,
  agentOf,
  approach,
  cancelCue,
  cueStatus,
  face,
  haltMove,
  type Looking,
  livingAgentsNear,
  lookAround,
  type NodePack,
  nodeDefiners,
  sendToCharts,
  startCue,
  stopMoving,
} from '../agents/index.js';
import { bestBelief } from '../perception/index.js';
import { attitudeOf } from '../players/index.js';
import { endErrand, suspect } from './finds.js';
import { type Errand, findMind, mindOf, reactionOf } from './minds.js';
import { kindOf } from './pieces.js';
import { mend, sleeperAt, spreadWord, tellGuard, wakeSleeper } from './responses.js';
import type { Simulation } from './scope.js';
import { isWary } from './wariness.js';

const define = nodeDefiners<Simulation>();

/** Metres from a find at which an agent stops, clear of a doorway. */
const STAND_OFF = 1.3;
/** How long it waits for a doorway to clear. */
const DOORWAY_MS = 3000;
/** Metres from which a guard is told, and that the guard must shift before a new path is worth it. */
const SPEAKING_RANGE = 3;
const SLACK = 1.5;
/** How many of the nearest guards are tried for a way to them. */
const GUARDS_TRIED = 4;

interface Progress extends Looking {
  /** The serial of the piece that this is about. */
  piece: number;
  step: keyof typeof STEPS;
  untilMs: number;
  token: number;
  guard: string;
  goal: Vec3;
}

interface Params {
  stareMs: number;
  profile: string;
  urgentProfile: string;
  fleeProfile: string;
}

type Context = TreeContext<AgentEnvironment<Simulation>, Params, Progress>;
/** It gives the next step, or nothing while this one lasts. */
type Step = (context: Context, errand: Errand) => string | undefined;

function guardToTell({ env: { sim, agent, compiled } }: Context): AgentState | undefined {
  const gap = ({ position }: AgentState) => distanceSquared(position, agent.position);
  return livingAgentsNear(sim, agent.position, compiled.archetype.evidence.tellRange)
    .filter((other) => other.running && other.group !== 'disabled' && reactionOf(sim, other) === 'examine')
    .filter(({ team }) => attitudeOf(sim, team, agent.team) !== 'hostile')
    .sort((a, b) => gap(a) - gap(b))
    .slice(0, GUARDS_TRIED)
    .find(({ position }) => sim.space.isReachable(agent.position, position, agent));
}

const STEPS: Readonly<Record<'stare' | 'go' | 'examine' | 'wake' | 'lookRound' | 'tell', Step>> = {
  stare({ env, memory, params }, errand) {
    face(env, errand.position);
    if (env.nowMs < (memory.untilMs ?? 0)) return undefined;
    approach(env, errand.position, STAND_OFF, errand.response === 'look' ? params.profile : params.urgentProfile);
    return 'go';
  },
  go({ env, memory }, errand) {
    if (env.agent.moveStatus === 'moving') return undefined;
    const { cue, cueMs } = kindOf(env.sim, errand);
    face(env, errand.position);
    memory.token = startCue(env.sim, env.agent, cue, { durationMs: cueMs });
    memory.untilMs = env.nowMs + cueMs + DOORWAY_MS;
    return 'examine';
  },
  examine(context, errand) {
    const { env, memory } = context;
    const { sim, agent, nowMs } = env;
    if (cueStatus(context) === 'running') return undefined;
    if (!mend(sim, agent, errand) && nowMs < (memory.untilMs ?? 0)) return undefined;
    spreadWord(sim, agent, errand);
    if (sleeperAt(sim, agent, errand) === undefined) return 'lookRound';
    memory.token = startCue(sim, agent, 'wakeAlly', { durationMs: sim.content.evidence.wakeMs });
    return 'wake';
  },
  wake(context, errand) {
    if (cueStatus(context) === 'running') return undefined;
    wakeSleeper(context.env.sim, context.env.agent, errand);
    return 'lookRound';
  },
  lookRound({ env, memory }, errand) {
    const { sim, agent } = env;
    if (errand.response !== 'look') {
      suspect(sim, agent, errand.position, 1);
      return 'done';
    }
    if (!lookAround(env, memory, kindOf(sim, errand).glances)) return undefined;
    // If it has sensed anything else meanwhile, there is still that to investigate.
    const stimuli = bestBelief(agent)?.stimuli ?? [];
    if (stimuli.every(({ sense, sensedMs }) => sense === 'evidence' || sensedMs < errand.sinceMs))
      sendToCharts(sim, agent, { type: 'investigation.finished' });
    return 'done';
  },
  tell(context, errand) {
    const { env, memory, params } = context;
    const { sim, agent } = env;
    const chosen = memory.guard === undefined ? undefined : agentOf(sim, memory.guard);
    const guard = chosen !== undefined && chosen.group !== 'disabled' ? chosen : guardToTell(context);
    if (guard === undefined) return 'done';
    memory.guard = guard.id;
    const { position } = guard;
    if (distance(agent.position, position) <= SPEAKING_RANGE && sim.space.lineOfSight(agent.position, position)) {
      tellGuard(sim, agent, guard, errand);
      return 'done';
    }
    if (memory.goal !== undefined && agent.moveStatus === 'moving' && distance(memory.goal, position) <= SLACK)
      return undefined;
    memory.goal = copy(position);
    return approach(env, position, STAND_OFF, params.fleeProfile) ? undefined : 'done';
  },
};

function halt(context: Context): void {
  cancelCue(context);
  haltMove(context);
}

function dealWithEvidence(context: Context): TreeStatus {
  const { env, memory, params } = context;
  const { sim, agent } = env;
  const errand = findMind(sim, agent.id)?.errand;
  if (errand === undefined) {
    halt(context);
    return 'failure';
  }
  if (memory.piece !== errand.piece) {
    halt(context);
    errand.isTaken = true;
    const step = errand.response === 'tell' ? 'tell' : 'stare';
    Object.assign(memory, { piece: errand.piece, step, untilMs: env.nowMs + params.stareMs, glances: 0 });
  }
  // A game may have taken the piece away, and then its kind.
  const next = kindOf(sim, errand) === undefined ? 'done' : STEPS[memory.step ?? 'stare'](context, errand);
  if (next !== 'done') {
    if (next !== undefined) memory.step = next as Progress['step'];
    return 'running';
  }
  stopMoving(env);
  endErrand(agent, mindOf(sim, agent));
  return 'success';
}

export const evidenceNodes: NodePack = {
  conditions: {
    /** It has a find to deal with now. */
    hasEvidence: define.condition({
      params: {},
      [ALLOWS_SLEEP]: true,
      test({ env: { sim, agent } }) {
        if (agent.group !== 'alert' && agent.group !== 'afraid') return false;
        const errand = findMind(sim, agent.id)?.errand;
        return errand?.isReady === true && (agent.group === 'alert' || errand.response === 'tell');
      },
    }),
    /** Its wariness has reached `evidence.wariness.waryAt`. */
    isWary: define.condition({ params: {}, [ALLOWS_SLEEP]: true, test: ({ env }) => isWary(env.sim, env.agent) }),
  },
  tasks: {
    /** Goes to its find and responds, or runs to tell a guard. */
    dealWithEvidence: define.task<Params, Progress>({
      params: {
        stareMs: { type: 'number', min: 0, default: 600 },
        profile: { type: 'string', default: 'walk' },
        urgentProfile: { type: 'string', default: 'jog' },
        fleeProfile: { type: 'string', default: 'run' },
      },
      tick: dealWithEvidence,
      halt,
    }),
  },
};
