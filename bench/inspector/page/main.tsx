import { createWorld, type World } from 'gloam';
import { createGridHost } from 'gloam/grid';
import { createTimeControl, Inspector } from 'gloam/inspector';
import { manorContent, manorLevel, populate } from 'gloam/simulation';
import { createRoot } from 'react-dom/client';

export interface BenchPage {
  /** No agents means the manor. */
  prepare(agents: number, mode: 'none' | 'journal' | 'hidden' | 'open'): void;
  /** In real time, but never more than one tick a frame, so that every run does the same work. */
  play(ticks: number): Promise<void>;
  skip(ticks: number): void;
  /** As a click on the timeline does. */
  seek(tick: number): Promise<void>;
}

function manor(): World {
  const world = createWorld({ seed: 7, content: manorContent, host: createGridHost(manorLevel) });
  populate(world, manorLevel);
  return world;
}

function crowd(count: number): World {
  const world = createWorld({ seed: 5 });
  world.addPlayer('ada', { position: { x: 40, y: 0, z: 40 } });
  for (let index = 0; index < count; index++)
    world.spawn(index % 4 ? 'guard' : 'civilian', {
      position: { x: (index % 40) * 5, y: 0, z: Math.floor(index / 40) * 5 },
    });
  return world;
}

function prowl({ tick, players: [player], agents }: World): void {
  const quarry = agents[(tick / 150) % agents.length];
  if (player === undefined || quarry === undefined) return;
  player.respawn();
  player.moveTo(quarry.position);
}

function start(...[agents, mode]: Parameters<BenchPage['prepare']>): Omit<BenchPage, 'prepare'> {
  const world = agents === 0 ? manor() : crowd(agents);
  const time = createTimeControl(world, { beforeTick: () => world.tick % 150 === 0 && prowl(world) });
  if (mode === 'journal') world.record();
  else if (mode !== 'none')
    createRoot(document.getElementById('root') as HTMLElement).render(
      <Inspector world={world} time={time} style={mode === 'hidden' ? { display: 'none' } : { width: 640 }} />,
    );
  return {
    async play(ticks) {
      const end = world.tick + ticks;
      for (let lastMs = performance.now(); world.tick < end; ) {
        const nowMs = await new Promise(requestAnimationFrame);
        time.update(Math.max(0, Math.min(nowMs - lastMs, world.content.tickMs)));
        lastMs = nowMs;
      }
    },
    skip(ticks) {
      time.step(ticks);
      time.resume();
    },
    async seek(tick) {
      time.goTo(tick);
      while (time.seeking) await new Promise(requestAnimationFrame).then(() => time.update(0));
    },
  };
}

const prepare: BenchPage['prepare'] = (agents, mode) => Object.assign(window, start(agents, mode));
Object.assign(window, { prepare });
