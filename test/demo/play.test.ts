import { describe, expect, it } from 'vitest';
import { chromiumPath } from '../support/browser.js';
import { eventually, takeOver, useDemo } from './page.js';

describe.skipIf(!chromiumPath)('playing the demo', () => {
  const open = useDemo();
  const goTo = (game, x, z) => game.read(`player.place({ x: ${x}, y: 0, z: ${z} }, { x: 1, y: 0, z: 0 })`);
  const carried = (game) => game.read(`player.flags.filter((tag) => tag.startsWith('Carried.')).join(' ')`);
  const keepOnly = (game, id) => game.read(`world.agents.forEach(({ id }) => id === '${id}' || world.remove(id))`);

  it('opens with a bot playing beside seven lit charts, and hands over at a movement key', async () => {
    const game = await open();
    await eventually(() => game.page.locator('[data-chart]:has([data-active="true"])').count()).toBe(7);
    await eventually(() => game.read('player.position.z')).toBeLessThan(28);
    await takeOver(game);
    await eventually(() => game.button('You').getAttribute('aria-pressed')).toBe('true');
    await keepOnly(game, 'stalker');

    const speeds = [];
    for (const [keys, state] of [
      [['KeyD'], 'Walking'],
      [['ShiftLeft', 'ArrowRight'], 'Sprinting'],
      [['KeyC', 'KeyD'], 'Crouching'],
    ]) {
      await goTo(game, 21, 26);
      await game.hold(keys, 25);
      expect(await game.read('player.history')).toContain(state);
      speeds.push((await game.read('player.position.x')) - 21);
      await game.step(1);
    }
    expect(speeds[1]).toBeGreaterThan(1.5 * speeds[0]);
    expect(speeds[2]).toBeLessThan(0.8 * speeds[0]);
    await eventually(async () => (await game.lit()).join()).toContain('Crouching');
    await game.tap('KeyC');

    await goTo(game, 23.5, 24);
    await game.hold(['KeyW'], 40);
    expect(await game.read('player.position.z')).toBeGreaterThan(23);
    await game.tap('KeyE');
    await game.hold(['KeyW'], 60);
    expect(await game.read('player.position.z')).toBeLessThan(22);
    await eventually(() => game.page.locator('.objective').innerText()).toContain('large room acoustics');

    await goTo(game, 17.3, 21.5);
    await game.tap('KeyE');
    expect(await game.read('player.state')).toBe('Hiding');
    await game.hold(['KeyD'], 5);
    await eventually(game.captions).toContain('Leave your hiding place first.');
    await game.tap('KeyE');
    expect(await game.read('player.state')).toBe('Idle');
  });

  it('aims, fires, reloads, throws and bandages, and says why when it will not', async () => {
    const game = await open();
    const { mouse } = game.page;
    await takeOver(game);
    await keepOnly(game, 'butler');
    await game.tap('Space');
    await eventually(game.captions).toMatch(/Weapons stay holstered here\.\s*rule: noWeaponsInSafeZones/);

    await goTo(game, 22, 17.5);
    await game.read(`[world.agent('butler').place({ x: 27, y: 0, z: 17.5 }), world.agent('butler').stop()]`);
    await game.step(5);
    await mouse.move(490, 300);
    await mouse.down({ button: 'right' });
    await game.step(5);
    expect(await game.read('player.state')).toBe('AimingFirearm');
    await game.tap('Space', 15);
    expect(await game.read(`world.agent('butler').health`)).toBeLessThan(100);
    await mouse.up({ button: 'right' });
    await mouse.click(250, 120);
    await game.step(15);
    expect(await carried(game)).toContain('Carried.round.4');
    await game.tap('KeyF', 25);
    expect(await game.read('player.history')).toContain('SwingMelee');
    await keepOnly(game, 'nobody');

    await game.tap('KeyR');
    await game.tap('Space', 80);
    await eventually(game.captions).toContain('You are still reloading.');
    await game.tap('KeyQ', 25);
    await goTo(game, 29.5, 20.5);
    await game.read(`player.report({ type: 'damage', amount: 10 })`);
    await game.step(10);
    expect(await carried(game)).toBe('Carried.bandage.1 Carried.bottle.1 Carried.cartridge.10 Carried.round.6');

    await game.tap('KeyI');
    await game.button('Use').click();
    await game.step(70);
    expect(await game.read('[player.health, player.state]')).toEqual([100, 'InInventory']);
    await game.tap('KeyI');
    await game.tap('KeyB');
    await eventually(game.captions).toContain('You have no bandage.');
    await game.tap('KeyM');
    expect(await game.read('player.state')).toBe('InMap');
  });

  it('goes from the first seal, through a cutscene, a death, a save and a load, to the way out', async () => {
    const game = await open();
    const { page } = game;
    const screen = (name) => page.getByRole('region', { name, exact: true }).waitFor();
    await takeOver(game);
    await keepOnly(game, 'nobody');
    await goTo(game, 24, 30);
    await game.tap('KeyE');
    await eventually(game.captions).toContain('The way out needs 3 more seals.');
    await goTo(game, 43, 3);
    await game.tap('KeyE', 55);
    await screen('Cutscene');
    await game.tap('Space');
    expect(await game.read('[world.phase, player.state]')).toEqual(['Playing', 'Idle']);

    await game.read(`player.report({ type: 'damage', amount: 100 })`);
    await screen('Dead');
    await game.tap('Space');
    expect(await game.read('[player.health, player.position.z]')).toEqual([100, 30.4]);

    await page.keyboard.press('Escape');
    await page.getByRole('slider', { name: 'Music' }).press('Home');
    expect(await game.read(`[audio.unlocked, audio.volume('music'), world.phase]`)).toEqual([true, 0, 'Paused']);
    await game.button('Save').click();
    await game.button('New game').click();
    await eventually(() => game.read('world.seed')).toBe(2);
    await game.button('Menu').click();
    await game.button('Load').click();
    await eventually(() => game.read('[world.seed, world.phase]')).toEqual([1, 'Playing']);
    await page.getByRole('img', { name: '1 of 3 seals' }).waitFor();

    await game.read('time.setSpeed(0.01)');
    for (const [x, z] of [
      [7.9, 5],
      [43.5, 28.8],
      [24, 30],
    ]) {
      await goTo(game, x, z);
      await game.tap('KeyE', 55);
    }
    await screen('Escaped');
    await game.button('Play again').click();
    await page.getByRole('img', { name: '0 of 3 seals' }).waitFor();
  });
});
