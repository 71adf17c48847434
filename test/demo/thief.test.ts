import { loadWorld } from 'gloam';
import { describe, expect, it } from 'vitest';
import { carried } from '../../demo/game/belongings.js';
import { createSession } from '../../demo/game/session.js';
import { buildWorld, MANOR } from '../../demo/game/stages.js';

const sessionOn = (world) => createSession(world, { name: MANOR.name, stage: MANOR, pilot: 'bot' });

describe('the demo’s bot', () => {
  it('takes the seals and gets out, even when it is handed a save of the middle of the cutscene', () => {
    const first = sessionOn(buildWorld(MANOR, 1));
    first.time.addBreakpoint({ event: 'phase.changed' });
    first.time.step(15_000);
    expect(first.game.world.phase).toBe('Cutscene');

    const { game, time } = sessionOn(loadWorld(JSON.stringify(first.game.world.save())));
    const faults = [];
    game.world.on('error', (event) => faults.push(event));
    game.world.on('warning', (event) => faults.push(event));
    time.step(30_000);
    expect([game.world.phase, carried(game.player, 'seal'), faults]).toEqual(['GameOver', 3, []]);
  });
});
