import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { chromiumPath, launchBrowser, openPage, serveFolder } from '../support/browser.js';
import { builtExample, mustRun, packedExample, root } from '../support/packed.js';

describe('the React example, on the packed package', () => {
  it('passes its own model-checking test', async () => {
    const vitest = [join(root, 'node_modules/vitest/vitest.mjs'), 'run', '--reporter', 'json'];
    const results = JSON.parse(await mustRun(process.execPath, vitest, await packedExample('react')));
    expect(results).toMatchObject({ success: true, numPassedTests: 2 });
  });

  it.skipIf(!chromiumPath)('takes its guard through a whole hunt with the pointer', async () => {
    const [server, browser] = await Promise.all([builtExample('react').then(serveFolder), launchBrowser()]);
    onTestFinished(() => browser.close().then(server.close));
    const { page, problems } = await openPage(browser, server.url);
    const reaches = (mode) => page.getByRole('status').getByText(mode).waitFor();
    await reaches('routine');
    // Every mode is noted in the page, since some are too brief to catch from here.
    const shown = await page.getByRole('status').evaluateHandle((output) => {
      const modes = [];
      new MutationObserver(() => modes.push(output.textContent)).observe(output, {
        subtree: true,
        characterData: true,
      });
      return modes;
    });
    const { x, y, width, height } = await page.getByRole('img').boundingBox();
    const pointAt = (metres) => page.mouse.move(x + width * (0.5 + metres / 20), y + height / 2);

    await pointAt(4.5);
    await reaches('chasing');
    await pointAt(0.5);
    await reaches('attacking');
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, 'react.png') });
    await pointAt(8);
    await reaches('routine');
    await page.getByRole('button', { name: 'Stun the guard' }).click();
    await expect.poll(() => shown.jsonValue()).toContain('stunned');
    expect((await shown.jsonValue()).slice(0, 7).join(' ')).toBe(
      'investigating chasing attacking searching returning routine stunned',
    );
    expect(problems).toEqual([]);
  });
});
