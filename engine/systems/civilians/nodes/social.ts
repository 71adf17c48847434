// Life in a group. Halting any of these tasks takes the agent out of it.

import { distance } from '../../../../core/vector.js';
import type { TreeStatus } from '../../../trees/behaviours.js';
import {
  type AgentState,
  cancelCue,
  cueStatus,
  endCue,
  moveTo,
  type NodePack,
  PROFILE,
  pollCue,
  startCue,
  stopMoving,
  turn,
} from '../../agents/index.js';
import { facingAt } from '../formation.js';
import { arrange, groupOf, leaveGroup, memberOf } from '../groups.js';
import type { Simulation } from '../scope.js';
import { about, findPerson, type Group, setConversation } from '../state.js';
import { FORMATIONS, type Formation, LEAST_SPACING } from '../tuning.js';
import { type Context, stockTask } from './environment.js';

/** Metres from its place: it walks to within the first, and goes back once it is jostled past the second. */
const IN_PLACE = 0.1;
const OUT_OF_PLACE = 0.35;

type Playing = Pick<Context<unknown, { token: number }>, 'env' | 'memory'>;

const leave = ({ env }: Pick<Context, 'env'>): void => leaveGroup(env.sim, env.agent.id, 'interrupted');

function breakOff(context: Playing): void {
  cancelCue(context);
  leave(context);
}

/** The listener who has waited longest, provided that there is someone to hear it. */
function nextSpeaker(sim: Simulation, { members }: Group): string | undefined {
  const listeners = members.filter(({ id }) => findPerson(sim, id)?.conversation === 'listening');
  return listeners.length < 2 ? undefined : listeners.reduce((a, b) => (b.spokeMs < a.spokeMs ? b : a)).id;
}

const isInPlace = (group: Group, agent: AgentState): boolean =>
  agent.moveStatus !== 'moving' && distance(agent.position, memberOf(group, agent.id).place) <= OUT_OF_PLACE;

interface Talk {
  talkCue: string;
  listenCue: string;
}

function converse(context: Context<Talk, { token: number }>): TreeStatus {
  const { env, memory, params, nowMs } = context;
  const { sim, agent } = env;
  const group = groupOf(sim, agent.id);
  if (group === undefined) {
    cancelCue(context);
    return 'success';
  }
  const isSpeaking = group.speaker === agent.id;
  if (memory.token === undefined || (isSpeaking && pollCue(sim, agent, memory.token) !== undefined)) {
    if (isSpeaking) group.speaker = null;
    setConversation(sim, agent, 'listening');
    memory.token = startCue(sim, agent, params.listenCue, {});
  } else if (group.speaker === null && nextSpeaker(sim, group) === agent.id) {
    group.speaker = agent.id;
    memberOf(group, agent.id).spokeMs = nowMs;
    endCue(sim, agent, memory.token, 'success');
    setConversation(sim, agent, 'talking');
    sim.emit({ type: 'group.turnTaken', group: group.id, agent: agent.id });
    const durationMs = Math.round(about(env.compiled.archetype.social.turnMs, context.draw));
    memory.token = startCue(sim, agent, params.talkCue, { durationMs });
  } else if (!isSpeaking) pollCue(sim, agent, memory.token);
  return 'running';
}

export const socialNodes: NodePack = {
  tasks: {
    /** Keeps its place for as long as it is in the group. The first member's parameters decide the formation. */
    maintainGroupFormation: stockTask<
      { formation?: Formation; spacing?: number; profile?: string },
      { x: number; y: number; z: number; settled: boolean }
    >({
      params: {
        formation: { type: 'string', choices: FORMATIONS, optional: true },
        spacing: { type: 'number', min: LEAST_SPACING, optional: true },
        profile: PROFILE,
      },
      start({ env: { sim, agent }, params: { formation, spacing } }) {
        const group = groupOf(sim, agent.id);
        if (group === undefined) return 'failure';
        if (group.members[0]?.id !== agent.id || (formation ?? spacing) === undefined) return undefined;
        Object.assign(group, { formation: formation ?? group.formation, spacing: spacing ?? group.spacing });
        return arrange(sim, group);
      },
      tick({ env, memory, params }) {
        const { sim, agent } = env;
        const hasFailed = memory.settled === false && agent.moveStatus === 'failed';
        if (hasFailed) leaveGroup(sim, agent.id, 'blocked');
        const group = groupOf(sim, agent.id);
        if (group === undefined) {
          stopMoving(env);
          return hasFailed ? 'failure' : 'success';
        }
        const { place } = memberOf(group, agent.id);
        const isMoving = agent.moveStatus === 'moving';
        const isNewPlace = place.x !== memory.x || place.y !== memory.y || place.z !== memory.z;
        if (isNewPlace || !(isMoving || isInPlace(group, agent))) {
          Object.assign(memory, place, { settled: false });
          moveTo(env, place, IN_PLACE, params.profile);
        } else if (!isMoving && !memory.settled) {
          memory.settled = true;
          turn(env, facingAt(group, place));
        }
        return 'running';
      },
      halt(context) {
        stopMoving(context.env);
        leave(context);
      },
    }),
    /** Plays one of the gestures, once it has stopped walking. */
    socialGestures: stockTask<{ cues: readonly string[]; durationMs: number }, { token: number }>({
      params: {
        cues: { type: 'list', default: ['wave', 'nod'] },
        durationMs: { type: 'number', min: 0, default: 1200 },
      },
      check: ({ cues }) =>
        cues.length > 0 && cues.every((cue) => typeof cue === 'string') ? undefined : 'needs names as its cues.',
      tick(context) {
        const { env, memory, params } = context;
        const { sim, agent } = env;
        if (groupOf(sim, agent.id) === undefined) {
          cancelCue(context);
          return 'failure';
        }
        if (memory.token !== undefined) return cueStatus(context);
        if (agent.moveStatus === 'moving') return 'running';
        const cue = params.cues[Math.floor(context.draw() * params.cues.length)] as string;
        setConversation(sim, agent, 'greeting');
        memory.token = startCue(sim, agent, cue, { durationMs: params.durationMs });
        return 'running';
      },
      halt: breakOff,
    }),
    /** Listens and talks by turns, for as long as it is in the group. */
    conversation: stockTask<Talk, { token: number }>({
      params: { talkCue: { type: 'string', default: 'talk' }, listenCue: { type: 'string', default: 'listen' } },
      start: ({ env }) => (groupOf(env.sim, env.agent.id) === undefined ? 'failure' : undefined),
      tick: converse,
      halt: breakOff,
    }),
  },
};
