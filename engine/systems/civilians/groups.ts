// Every change of membership happens here, whole, within one call: no agent is ever half in a group, or in two.

import { copy, type Vec3 } from '../../../core/vector.js';
import { type AgentState, agentOf } from '../agents/index.js';
import type { LeaveReason } from './events.js';
import { bestGap, placesOf } from './formation.js';
import type { Simulation } from './scope.js';
import { type Group, type Layout, type Member, personOf, setConversation, show, societyOf } from './state.js';

/** Metres from its place within which a member stands when a wall is in the way. */
const SNAP_RADIUS = 2;

const createIndex = (sim: Simulation): Map<string, Group> =>
  new Map(societyOf(sim).groups.flatMap((group) => group.members.map(({ id }) => [id, group] as const)));

export const groupOf = (sim: Simulation, id: string): Group | undefined => sim.local(createIndex).get(id);

export const memberOf = ({ members }: Group, id: string): Member => members.find((each) => each.id === id) as Member;

export const hasRoom = ({ members }: Group, maxSize: number): boolean =>
  members.length < maxSize && members.every((member) => members.length < member.maxSize);

/** Gives every member its place, and tells it who the others are. */
export function arrange(sim: Simulation, group: Group): void {
  const places = placesOf(group, group.members.length);
  for (const [index, member] of group.members.entries()) {
    const agent = agentOf(sim, member.id);
    if (agent === undefined) continue;
    member.place = copy(sim.space.reachablePoint(agent.position, places[index] as Vec3, SNAP_RADIUS) ?? agent.position);
    const others = group.members.filter((other) => other !== member).map(({ id }) => id);
    show(agent, 'groupMembers', others);
    show(agent, 'groupLocation', copy(group.location));
  }
}

function admit(sim: Simulation, group: Group, agent: AgentState, index: number): void {
  const { maxSize, stayMs } = personOf(sim, agent).terms;
  const leavesMs = sim.state.timeMs + stayMs;
  group.members.splice(index, 0, { id: agent.id, maxSize, leavesMs, place: copy(agent.position), spokeMs: -1 });
  sim.local(createIndex).set(agent.id, group);
  setConversation(sim, agent, 'gathering');
  sim.emit({ type: 'group.joined', group: group.id, agent: agent.id });
}

export function formGroup(sim: Simulation, layout: Layout, founders: readonly [AgentState, AgentState]): void {
  const society = societyOf(sim);
  const group: Group = { id: society.nextGroup++, ...layout, members: [], speaker: null };
  society.groups.push(group);
  sim.emit({ type: 'group.formed', group: group.id, location: copy(group.location) });
  for (const [index, founder] of founders.entries()) admit(sim, group, founder, index);
  arrange(sim, group);
}

export function joinGroup(sim: Simulation, group: Group, agent: AgentState): void {
  const standing = group.members.map(({ place }) => place);
  admit(sim, group, agent, bestGap(group, standing, agent.position));
  arrange(sim, group);
}

/** Does nothing for an agent that is in no group. */
export function leaveGroup(sim: Simulation, id: string, reason: LeaveReason): void {
  const group = groupOf(sim, id);
  if (group === undefined) return;
  sim.local(createIndex).delete(id);
  group.members = group.members.filter((member) => member.id !== id);
  if (group.speaker === id) group.speaker = null;
  const agent = agentOf(sim, id);
  if (agent !== undefined) {
    personOf(sim, agent).groupLeftMs = sim.state.timeMs;
    setConversation(sim, agent, 'none');
    show(agent, 'groupMembers', []);
    show(agent, 'groupLocation', null);
  }
  sim.emit({ type: 'group.left', group: group.id, agent: id, reason });
  const [first, second] = group.members;
  if (second !== undefined) arrange(sim, group);
  else if (first !== undefined) leaveGroup(sim, first.id, 'alone');
  else {
    const society = societyOf(sim);
    society.groups = society.groups.filter((other) => other !== group);
    sim.emit({ type: 'group.dissolved', group: group.id });
  }
}
