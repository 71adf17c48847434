import { join } from 'node:path';
import { openPage } from '../support/browser.js';

/** Runs in the page. Phaser's own loop is stopped, so that the game goes at the test's pace on any machine. */
function takeOverClock() {
  const { game } = window;
  const [scene] = game.scene.scenes;
  game.loop.sleep();
  let time = game.loop.now;
  let watched;
  window.heard = [];
  window.runUntil = (condition, limitMs) => {
    const isDone = new Function('scene', 'world', 'heard', `return ${condition}`);
    for (let ms = 0; ms < limitMs; ms += 1000 / 60) {
      if (scene.world !== watched) scene.world.events$.subscribe((event) => window.heard.push(event));
      watched = scene.world;
      time += 1000 / 60;
      game.headlessStep(time, 1000 / 60);
      if (isDone(scene, scene.world, window.heard)) return true;
    }
    return false;
  };
  window.read = (expression) =>
    new Function('scene', 'world', 'heard', `return ${expression}`)(scene, scene.world, window.heard);
  window.paint = () => game.step(time, 0);
}

const KEYS = { x: ['ArrowLeft', 'ArrowRight'], z: ['ArrowUp', 'ArrowDown'] };

/** Plays the Phaser example with the keyboard alone. Conditions are expressions over `scene`, `world` and `heard`. */
export async function openGame(browser, url) {
  const { page, problems } = await openPage(browser, url);
  const read = (expression) => page.evaluate((text) => window.read(text), expression);
  const runUntil = (condition, limitMs) => page.evaluate((args) => window.runUntil(...args), [condition, limitMs]);
  const wait = (ms) => runUntil('false', ms);
  async function until(condition, limitMs = 60_000) {
    if (await runUntil(condition, limitMs)) return;
    const state = await read(`[scene.progress, world.bodies(), world.agents.map((agent) => agent.mode)]`);
    throw new Error(`Never true: ${condition}\n${JSON.stringify(state)}\n${problems}`);
  }
  async function press(key) {
    await page.keyboard.press(key);
    await wait(30);
  }
  async function begin() {
    await page.waitForFunction(() => window.game?.scene.scenes[0]?.world?.tick > 0);
    await page.evaluate(takeOverClock);
    await press('r');
  }
  await begin();
  return {
    page,
    problems,
    read,
    wait,
    until,
    press,
    reload: () => page.reload().then(begin),
    /** Legs such as ['x', 4.5], in metres. A leg also ends when the level does. */
    async walk(...legs) {
      const level = await read('scene.progress.level');
      for (const [axis, metres] of legs) {
        const here = `world.player('you').position.${axis}`;
        const isOnward = (await read(here)) < metres;
        await page.keyboard.down(KEYS[axis][+isOnward]);
        await until(`${here} ${isOnward ? '>=' : '<='} ${metres} || scene.progress.level !== ${level}`, 15_000);
        await page.keyboard.up(KEYS[axis][+isOnward]);
        await wait(50);
      }
    },
    async screenshot(name) {
      if (!process.env.SCREENSHOTS) return;
      await page.evaluate(() => window.paint());
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `phaser-${name}.png`) });
    },
  };
}
