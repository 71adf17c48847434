/** Content that touches each kind of value: numbers, switches, choices, names, references and a tree. */
export const SAMPLE = {
  tickMs: 25,
  health: { keptBy: 'game', playerMax: 80 },
  perception: { ambientLight: 0.25 },
  teams: { société: { hostile: ['players', '幽霊'] }, 幽霊: { friendly: ['société'] } },
};
