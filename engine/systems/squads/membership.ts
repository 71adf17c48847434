// Who is in which squad. A call puts the caller and all who hear it into one.

import { agentOf } from '../agents/index.js';
import { disband, squadChart } from './chart.js';
import { reviewSquad } from './review.js';
import type { Simulation, Subsystem } from './scope.js';
import { hurry, isAlert, memberships, type Squad, setRole, squadsOf, squadsSlice } from './state.js';

function form(sim: Simulation, caller: string): Squad {
  const slice = sim.slice(squadsSlice);
  const serial = slice.nextSerial++;
  const nowMs = sim.state.timeMs;
  const times = { calledMs: nowMs, reviewedMs: nowMs, reportedMs: nowMs, dueMs: nowMs };
  const id = `squad-${serial}`;
  const squad: Squad = { id, serial, chart: null, state: 'searching', members: [], basis: '', ...times };
  squad.chart = sim.charts.start(squadChart, squad);
  slice.squads.push(squad);
  sim.emit({ type: 'squad.formed', squad: id, caller });
  return squad;
}

/** Squads that share a call become one: the largest of them. */
function unite(sim: Simulation, caller: string, ids: readonly string[]): void {
  const toldMs = sim.state.timeMs;
  const index = memberships(sim);
  const known = new Set<Squad>();
  const newcomers: string[] = [];
  for (const id of ids) {
    const old = index.get(id);
    if (old === undefined) newcomers.push(id);
    else {
      old.member.toldMs = toldMs;
      known.add(old.squad);
    }
  }
  const [largest, ...others] = [...known].sort((a, b) => b.members.length - a.members.length || a.serial - b.serial);
  const squad = largest ?? form(sim, caller);
  for (const other of others) disband(sim, other, squad);
  for (const id of newcomers) {
    const member = { id, toldMs, role: null, reason: null };
    squad.members.push(member);
    index.set(id, { squad, member });
  }
  if (largest !== undefined && squad.calledMs < toldMs) sim.charts.send(squadChart, squad, { type: 'lead.found' });
  squad.calledMs = toldMs;
  hurry(squad);
}

function leave(sim: Simulation, id: string): void {
  const { squad, member } = memberships(sim).get(id) ?? {};
  if (squad === undefined || member === undefined) return;
  setRole(sim, squad, member, null, null);
  memberships(sim).delete(id);
  squad.members.splice(squad.members.lastIndexOf(member), 1);
  if (squad.members.length === 0) disband(sim, squad);
  else hurry(squad);
}

export const membershipSubsystem: Subsystem = {
  key: 'squadMembers',
  phase: 'react',
  init: () => null,
  step(_, sim) {
    const squads = squadsOf(sim);
    if (squads.length === 0) return;
    for (const squad of squads.filter(({ dueMs }) => dueMs <= sim.state.timeMs)) reviewSquad(sim, squad);
  },
  on: {
    'team.alerted'({ instigator, heardBy }, _, sim) {
      if (!sim.content.squads.enabled) return;
      // A listener who has died or left since will leave the squad by the event that comes after this one.
      const ids = (agentOf(sim, instigator)?.mode ?? 'dead') === 'dead' ? heardBy : [instigator, ...heardBy];
      if (ids.length > 1) unite(sim, instigator, ids);
    },
    'agent.modeChanged'({ agent: id, to }, _, sim) {
      if (to === 'dead') return leave(sim, id);
      const { squad, member } = memberships(sim).get(id) ?? {};
      const agent = agentOf(sim, id);
      if (squad === undefined || member === undefined || agent === undefined) return;
      if (!isAlert(agent)) setRole(sim, squad, member, null, null);
      hurry(squad);
    },
    'agent.removed': ({ agent }, _, sim) => leave(sim, agent),
    'content.changed'(_event, _, sim) {
      if (!sim.content.squads.enabled) for (const squad of [...squadsOf(sim)]) disband(sim, squad);
    },
  },
};
