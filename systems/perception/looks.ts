import type { Pose } from '../../hosts/poses.js';
import { beliefIn, type Sensation } from '../../streams/perception-memory.js';
import type { Schedule } from '../agents/schedule.js';
import type { AgentState } from '../agents/state.js';
import type { PlayerState } from '../players/state.js';
import type { Simulation } from '../simulation.js';
import { senseCustom } from './custom-senses.js';
import type { Exposures } from './exposure.js';
import { beliefAbout, ownMemory } from './memory.js';
import type { Outlook } from './outlook.js';
import { NOT_PACKED } from './packed-layout.js';
import { isDead, look, type Target } from './sight.js';

const IN_SIGHT = { visible: true, exposed: false };
const OUT_OF_SIGHT = { visible: false, exposed: false };

/** What one agent of a schedule senses now. */
export class Looks {
  /** Shared, and never added to. */
  readonly nothing: Sensation[] = [];
  private readonly neighbours: Target[] = [];

  constructor(
    private readonly sim: Simulation,
    private readonly schedule: Schedule,
    private readonly exposures: Exposures,
  ) {}

  /** `isBlank` says that it has no beliefs. If it has none, or they are packed, the agent itself is not touched. */
  atPlayers(index: number, pose: Pose, outlook: Outlook, isBlank: boolean): Sensation[] {
    const { players } = this.sim.state;
    const { x, z } = pose.position;
    const { range } = outlook;
    let seen = this.nothing;
    for (let at = 0; at < players.length; at++) {
      const player = players[at] as PlayerState;
      const dx = player.position.x - x;
      const dz = player.position.z - z;
      if (dx * dx + dz * dz <= range * range) seen = this.see(index, pose, outlook, player, isBlank, seen);
    }
    return seen;
  }

  /** At other agents too, and with the game's own senses. */
  allRound(index: number, outlook: Outlook): Sensation[] {
    const { sim } = this;
    const agent = this.schedule.agents[index] as AgentState;
    let seen = this.atPlayers(index, agent, outlook, false);
    if (outlook.watchesAgents) {
      for (const other of sim.space.nearby(agent.position, outlook.range, this.neighbours) as Target[]) {
        if (other.kind === 'agent' && other !== agent) seen = this.see(index, agent, outlook, other, false, seen);
      }
    }
    return outlook.hasCustomSenses ? [...seen, ...senseCustom(sim, agent, outlook.senses)] : seen;
  }

  /** Returns `seen`, with the target added if it is in sight. */
  private see(
    index: number,
    pose: Pose,
    outlook: Outlook,
    target: Target,
    isBlank: boolean,
    seen: Sensation[],
  ): Sensation[] {
    const { sim, schedule } = this;
    if (isDead(target) || !outlook.towards(target.team).sees) return seen;
    const agent = schedule.agents[index] as AgentState;
    const block = schedule.blocks[index] as number;
    const packed = block !== NOT_PACKED && schedule.memories.hasInSight(block, target) ? IN_SIGHT : OUT_OF_SIGHT;
    const known = isBlank || block !== NOT_PACKED ? packed : (beliefAbout(sim, agent, target.id) ?? OUT_OF_SIGHT);
    const strength = look(sim, pose, outlook.senses.sight, target, known, this.exposures);
    if (typeof strength !== 'number') return seen;
    const { visibility, position } = this.exposures.of(target);
    if (known.exposed !== (visibility === 0)) {
      const belief = beliefIn(ownMemory(sim, agent), target.id);
      if (belief !== undefined) belief.exposed = visibility === 0;
    }
    const sensation = { sense: 'sight', source: target.id, strength, location: position };
    if (seen === this.nothing) return [sensation];
    seen.push(sensation);
    return seen;
  }
}
