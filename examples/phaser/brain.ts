import type { AgentTask, ContentInput, Extensions, Vec3 } from 'gloam';

/** Walks to the lamp that the game has put on the blackboard, and tells the game to light it. */
const relightLamp: AgentTask = {
  start({ get, movement }) {
    const lamp = get('darkLamp') as Vec3 | null;
    if (lamp === null) return 'failure';
    return movement.moveTo(lamp, { acceptRadius: 0.8, profile: 'jog' });
  },
  tick({ movement, set, emit }) {
    if (movement.status === 'moving') return 'running';
    set('darkLamp', null);
    if (movement.status !== 'arrived') return 'failure';
    emit({ type: 'game.lampReached' });
    return 'success';
  },
  halt: ({ movement }) => movement.stop(),
};

export const extensions: Extensions = { tasks: { relightLamp } };

export const content: ContentInput = {
  health: { keptBy: 'game' },
  perception: { ambientLight: 0.15 },
  archetypes: {
    guard: {
      sight: { range: 8, loseSightRange: 10 },
      patrolRadius: 4,
      attack: { timedBy: 'game' },
      keys: { darkLamp: 'vector' },
      slots: { Pause: 'tendLamps' },
    },
  },
  trees: {
    tendLamps: {
      type: 'selector',
      children: [
        { type: 'task', name: 'relightLamp' },
        { type: 'task', name: 'lookAround' },
      ],
    },
  },
  director: {
    // The levels place their own guards.
    encounters: { enabled: false },
    scares: {
      deck: {
        ghost: {
          kind: 'jump',
          place: { where: 'ahead', distance: 1.5 },
          timing: { anticipationMs: 1500 },
          stress: 0.4,
          supernatural: 0.6,
          cues: [
            { phase: 'anticipation', kind: 'scratching', light: { kind: 'flicker' } },
            { phase: 'trigger', kind: 'ghost', channel: 'visual' },
            { phase: 'payoff', kind: 'ghost', channel: 'visual', intensity: 0.4 },
          ],
        },
      },
    },
  },
};
