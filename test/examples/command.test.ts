import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished } from 'vitest';
import { root, run } from '../support/packed.js';

const COMMAND = ['--import', 'tsx', 'scripts/example.ts'];

describe('npm run example', () => {
  it('lists the examples when it is given a name that it does not know', async () => {
    const { status, stderr } = await run(process.execPath, [...COMMAND, 'fazer'], root);
    expect(status).toBe(2);
    expect(stderr).toMatch(/There is no example "fazer"\. Usage: npm run example .*phaser\|react/);
  });

  it('serves a page on loopback, with gloam taken from the source', async () => {
    const env = { ...process.env, NO_COLOR: '1' };
    const child = spawn(process.execPath, [...COMMAND, 'react'], {
      cwd: root,
      env,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    onTestFinished(() => void child.kill());
    let url;
    for await (const line of createInterface(child.stdout)) {
      url = /http:\S+/.exec(line)?.[0];
      if (url) break;
    }
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await (await fetch(url)).text()).toContain('<title>Gloam in React</title>');
    expect(await (await fetch(`${url}guard.ts`)).text()).toContain('/entries/machines.ts');
  });
});
