import { gzipSync } from 'node:zlib';
import { loadWorld } from 'gloam';
import { medianMs } from '../measure.js';
import { fieldGame } from './worlds.js';

export function benchSaves({ quick = false } = {}) {
  const { world, tick } = fieldGame(10_000);
  for (let ticks = 0; ticks < 250; ticks++) tick();
  const save = world.save();
  const text = JSON.stringify(save);
  if (loadWorld(text).hash() !== world.hash()) throw new Error('The loaded world differs from the one saved.');
  const usualMs = (work: () => void) => medianMs(work, quick ? 1 : 5);
  return {
    saveMs: usualMs(() => world.save()),
    loadMs: usualMs(() => loadWorld(save)),
    loadTextMs: usualMs(() => loadWorld(text)),
    hashMs: usualMs(() => world.hash()),
    textMb: text.length / 1e6,
    gzipMb: gzipSync(text).length / 1e6,
  };
}
