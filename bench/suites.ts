interface Suite {
  readonly title: string;
  readonly runs: 'always' | 'in full' | 'when named';
  measure(quick: boolean): Promise<object>;
}

/** Each is imported only in the process that runs it. */
export const SUITES = {
  crowd: {
    title: '10,000 guards, against the peers and a hand-written floor',
    runs: 'always',
    measure: async (quick) => (await import('./crowd/suite.js')).benchCrowd({ quick }),
  },
  game: {
    title: 'stock agents with paths, hearing and the director',
    runs: 'always',
    measure: async (quick) => (await import('./game/suite.js')).benchGame({ quick }),
  },
  stock: {
    title: 'the stock game, beside the release',
    runs: 'when named',
    measure: async () => (await import('./game/stock.js')).benchStock(),
  },
  scaling: {
    title: 'the stock game at ten times the agents, level or run length',
    runs: 'when named',
    measure: async () => (await import('./game/scaling.js')).benchScaling(),
  },
  guards: {
    title: 'how well stock guards fight, notice and search, beside the release',
    runs: 'when named',
    measure: async (quick) => (await import('./guards/suite.js')).benchGuards({ quick }),
  },
  field: {
    title: '10,000 stock guards in the open, beside the release',
    runs: 'when named',
    measure: async () => (await import('./game/stock.js')).benchField(),
  },
  saves: {
    title: 'saving and loading 10,000 agents',
    runs: 'in full',
    measure: async (quick) => (await import('./game/saves.js')).benchSaves({ quick }),
  },
  allocation: {
    title: 'bytes allocated by a quiet tick',
    runs: 'in full',
    measure: async () => (await import('./game/allocation.js')).benchAllocation(),
  },
  trees: {
    title: 'a tree tick, against Mistreevous',
    runs: 'in full',
    measure: async (quick) => (await import('./trees/suite.js')).benchTrees(quick ? { rounds: 3, ticks: 50 } : {}),
  },
  paths: {
    title: 'paths, against the pathfinding package',
    runs: 'in full',
    measure: async (quick) => (await import('./paths/suite.js')).benchPaths({ quick }),
  },
  mesh: {
    title: 'the mesh host, against recast-navigation and the grid',
    runs: 'in full',
    measure: async (quick) => (await import('./mesh/suite.js')).benchMesh({ quick }),
  },
  player: {
    title: 'player.can, against xstate’s snapshot.can',
    runs: 'in full',
    measure: async () => (await import('./parts/player.js')).benchPlayer(),
  },
  sizes: {
    title: 'each entry point, minified and compressed',
    runs: 'in full',
    measure: async () => (await import('./parts/sizes.js')).benchSizes(),
  },
  check: {
    title: 'the model checker, against xstate/graph',
    runs: 'in full',
    measure: async (quick) => (await import('./parts/check.js')).benchCheck(quick ? 1 : 3),
  },
  files: {
    title: 'reading ten times as large a file',
    runs: 'when named',
    measure: async () => (await import('./parts/files.js')).benchFiles(),
  },
  inspection: {
    title: 'what recording adds to an xstate actor’s step',
    runs: 'when named',
    measure: async () => (await import('./inspection.js')).benchInspection(),
  },
  inspector: {
    title: 'what an inspector adds to a game’s main thread, in Chromium',
    runs: 'when named',
    measure: async () => (await import('./inspector/suite.js')).benchInspector(),
  },
  'inspector-memory': {
    title: 'the heap under an open inspector, in Chromium',
    runs: 'when named',
    measure: async () => (await import('./inspector/suite.js')).benchInspectorMemory(),
  },
  seek: {
    title: 'the longest task of a seek in the inspector, in Chromium',
    runs: 'when named',
    measure: async () => (await import('./inspector/suite.js')).benchInspectorSeek(),
  },
  journal: {
    title: 'saves and the journal, at ten times the agents and the run length',
    runs: 'when named',
    measure: async () => (await import('./game/journal.js')).benchJournal(),
  },
} satisfies Record<string, Suite>;

export type SuiteName = keyof typeof SUITES;
