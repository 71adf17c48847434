// What an inspector adds to a game's main thread in Chromium. Run with `npx tsx bench/inspector.ts [memory]`.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import type { BenchPage } from './inspector-page/main.js';

const TICKS = 250;
const MB = 1024 * 1024;
const entries = join(import.meta.dirname, '../entries');
const site = {
  configFile: false,
  logLevel: 'error',
  root: join(import.meta.dirname, 'inspector-page'),
  build: { outDir: mkdtempSync(join(tmpdir(), 'gloam-bench-')) },
  preview: { host: '127.0.0.1', port: 0 },
} as const;
const alias = [
  { find: /^gloam$/, replacement: `${entries}/gloam.ts` },
  { find: /^gloam\/(\w+)$/, replacement: `${entries}/$1.ts` },
];
await build({ ...site, resolve: { alias } });
const server = await preview(site);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: ['--disable-gpu', '--disable-background-networking'],
});

async function open(...settings: Parameters<BenchPage['prepare']>) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(server.resolvedUrls?.local[0] ?? '');
  const tools = await page.context().newCDPSession(page);
  await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.evaluate(`prepare(...${JSON.stringify(settings)})`);
  const metric = async (name: string) =>
    (await tools.send('Performance.getMetrics')).metrics.find((one) => one.name === name)?.value ?? 0;
  return { page, tools, metric };
}

async function timeOf(...settings: Parameters<BenchPage['prepare']>): Promise<number> {
  const { page, metric } = await open(...settings);
  await page.evaluate('skip(200), play(50)');
  await page.waitForFunction('!document.querySelector("[aria-busy=true]")?.checkVisibility()');
  const before = await metric('TaskDuration');
  await page.evaluate(`play(${TICKS})`);
  const seconds = (await metric('TaskDuration')) - before;
  await page.close();
  return (seconds * 1000) / TICKS;
}

async function compareTimes(): Promise<void> {
  for (const agents of [0, 1000]) {
    const alone = await timeOf(agents, 'none');
    console.log(`${agents === 0 ? 'The manor' : `${agents} agents`}: ${alone.toFixed(2)} ms of the main thread a tick`);
    for (const mode of ['journal', 'hidden', 'open'] as const) {
      const ms = await timeOf(agents, mode);
      console.log(`  ${mode.padEnd(8)} ${(ms / alone).toFixed(2)}×, ${ms.toFixed(2)} ms`);
    }
  }
}

async function watchMemory(): Promise<void> {
  const { page, tools, metric } = await open(1000, 'open');
  for (let minute = 1; minute <= 6; minute++) {
    await page.evaluate('play(5).then(() => skip(2995))');
    await tools.send('HeapProfiler.collectGarbage');
    console.log(
      `1000 agents, minute ${minute}: ${((await metric('JSHeapUsedSize')) / MB).toFixed(0)} MB, ${await metric('Nodes')} nodes`,
    );
  }
}

try {
  await (process.argv[2] === 'memory' ? watchMemory() : compareTimes());
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(site.build.outDir, { recursive: true });
}
