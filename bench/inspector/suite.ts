// What an inspector adds to a game's main thread in Chromium.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { build, preview } from 'vite';
import type { BenchPage } from './page/main.js';

const TICKS = 250;
const MB = 1024 * 1024;

type Settings = Parameters<BenchPage['prepare']>;
type Open = (...settings: Settings) => ReturnType<typeof openPage>;

/** The page is built from the sources, which `npm run` makes the working directory. */
async function inBrowser<Figures>(measure: (open: Open) => Promise<Figures>): Promise<Figures> {
  const site = {
    configFile: false,
    logLevel: 'error',
    root: resolve('bench/inspector/page'),
    build: { outDir: mkdtempSync(join(tmpdir(), 'gloam-bench-')) },
    preview: { host: '127.0.0.1', port: 0 },
  } as const;
  const alias = [
    { find: /^gloam$/, replacement: resolve('entries/gloam.ts') },
    { find: /^gloam\/(\w+)$/, replacement: resolve('entries/$1.ts') },
  ];
  await build({ ...site, resolve: { alias } });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: ['--disable-gpu', '--disable-background-networking'],
  });
  const server = await preview(site);
  try {
    return await measure((...settings) => openPage(browser, server.resolvedUrls?.local[0] ?? '', settings));
  } finally {
    await Promise.all([browser.close(), server.close()]);
    rmSync(site.build.outDir, { recursive: true });
  }
}

async function openPage(browser: Browser, url: string, settings: Settings) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(url);
  const tools = await page.context().newCDPSession(page);
  await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.evaluate(`prepare(...${JSON.stringify(settings)})`);
  const metric = async (name: string) =>
    (await tools.send('Performance.getMetrics')).metrics.find((one) => one.name === name)?.value ?? 0;
  return { page, tools, metric };
}

async function timeOf(open: Open, ...settings: Settings): Promise<number> {
  const { page, metric } = await open(...settings);
  await page.evaluate('skip(200), play(50)');
  await page.waitForFunction('!document.querySelector("[aria-busy=true]")?.checkVisibility()');
  const before = await metric('TaskDuration');
  await page.evaluate(`play(${TICKS})`);
  const seconds = (await metric('TaskDuration')) - before;
  await page.close();
  return (seconds * 1000) / TICKS;
}

/** Milliseconds of the main thread for each tick. */
export const benchInspector = () =>
  inBrowser(async (open) => {
    const row = async (agents: number) => ({
      aloneMs: await timeOf(open, agents, 'none'),
      journalMs: await timeOf(open, agents, 'journal'),
      hiddenMs: await timeOf(open, agents, 'hidden'),
      openMs: await timeOf(open, agents, 'open'),
    });
    return { manor: await row(0), thousandAgents: await row(1000) };
  });

interface TraceEvent {
  readonly name: string;
  /** Of the thread's processor time, in microseconds. */
  readonly tdur?: number;
}

/** The longest task of each seek in a crowd, and all its tasks together, in milliseconds of processor time. */
export const benchInspectorSeek = () =>
  inBrowser(async (open) => {
    const { page } = await open(1000, 'open');
    const browser = page.context().browser() as Browser;
    await page.evaluate('skip(1500), play(50)');
    const rows: Record<string, { longestMs: number; allMs: number }> = {};
    for (const tick of [140, 1490, 700, 720, 260]) {
      await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
      await page.evaluate(`seek(${tick}).then(() => new Promise((resolve) => setTimeout(resolve, 500)))`);
      const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
      const tasks = traceEvents.filter(({ name }) => name === 'RunTask').map(({ tdur = 0 }) => tdur / 1000);
      rows[`to tick ${tick}`] = { longestMs: Math.max(...tasks), allMs: tasks.reduce((sum, ms) => sum + ms, 0) };
    }
    return rows;
  });

export const benchInspectorMemory = () =>
  inBrowser(async (open) => {
    const { page, tools, metric } = await open(1000, 'open');
    const rows: Record<string, { heapMb: number; nodes: number }> = {};
    for (let minute = 1; minute <= 6; minute++) {
      await page.evaluate('play(5).then(() => skip(2995))');
      await tools.send('HeapProfiler.collectGarbage');
      rows[`minute ${minute}`] = { heapMb: (await metric('JSHeapUsedSize')) / MB, nodes: await metric('Nodes') };
    }
    return rows;
  });
