// A quiet tick is one in which agents walk and sense, but none notices, arrives or decides anything.
import { getHeapStatistics } from 'node:v8';
import { createWorld } from 'gloam';
import { median } from './measure.js';

const ROUND_TICKS = 20;

/** The median round is one in which the collector did not run. */
function bytesPerTick(guards: number): number {
  const world = createWorld({ seed: 1, content: { director: { enabled: false }, audio: { enabled: false } } });
  world.addPlayer('ada', { position: { x: -100, y: 0, z: 0 } });
  world.routes.add({ id: 'march', points: [{ x: 0, y: 0, z: 1e7 }], loop: true });
  for (let index = 0; index < guards; index++) {
    const position = { x: 2 * (index % 100), y: 0, z: 2 * Math.floor(index / 100) };
    world.spawn('guard', { position, route: 'march' });
  }
  world.step(3000);
  const used = () => getHeapStatistics().used_heap_size;
  const rounds = Array.from({ length: 51 }, () => {
    const before = used();
    world.step(ROUND_TICKS);
    const after = used();
    // Reading the heap allocates too.
    return after - before - (used() - after);
  });
  return Math.max(0, median(rounds)) / ROUND_TICKS;
}

export const benchAllocation = () => ({ tenThousandGuards: bytesPerTick(10_000), hundredGuards: bytesPerTick(100) });
