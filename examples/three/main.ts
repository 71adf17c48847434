import type { Vec3, World } from 'gloam';
import { formatHostReport } from 'gloam/host';
import { checkEngine } from './check.js';
import { createEngine } from './engine.js';
import { createGame, HAS_PRIZE, type Input, knock, PLAYER, tick } from './game.js';
import { buildHouse, isUpstairs } from './house.js';
import { createView } from './view.js';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const report = document.querySelector('#report') as HTMLElement;
const house = buildHouse();
const engine = createEngine(house);

function inputFrom(held: ReadonlySet<string>): Input {
  const any = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));
  const x = any('ArrowRight', 'KeyD') - any('ArrowLeft', 'KeyA');
  const z = any('ArrowDown', 'KeyS') - any('ArrowUp', 'KeyW');
  const gait = any('KeyC') ? 'Crouching' : any('ShiftLeft', 'ShiftRight') ? 'Sprinting' : 'Walking';
  return { direction: { x, y: 0, z }, gait };
}

function describe(world: World): string {
  const player = world.player(PLAYER);
  const storey = (position: Vec3): string => (isUpstairs(position) ? 'upstairs' : 'downstairs');
  const task = player.hasFlag(HAS_PRIZE) ? 'Take the idol to the blue mat.' : 'Fetch the idol from upstairs.';
  const ending = player.isDead ? 'You were caught.' : 'You got away with it.';
  return [
    player.isDead || world.phase === 'GameOver' ? `${ending} Press R to start again.` : task,
    `${PLAYER}: ${storey(player.position)}, ${player.state}, health ${Math.ceil(player.health)}`,
    ...world.agents.map(
      (agent) => `${agent.id}: ${storey(agent.position)}, ${agent.mode}. ${agent.explainSight(PLAYER).message}`,
    ),
    `director: ${world.director.band}`,
  ].join('\n');
}

function play(): void {
  const world = createGame(engine);
  const draw = createView(canvas, house, engine, world);
  // For the browser's console: try `world.agent('watchman').explain().summary`.
  Object.assign(globalThis, { world, engine });

  const held = new Set<string>();
  addEventListener('blur', () => held.clear());
  addEventListener('keyup', ({ code }) => held.delete(code));
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
    if (event.code === 'Space' && !event.repeat) knock(world);
    if (event.code === 'KeyR') location.reload();
    held.add(event.code);
  });

  const { tickMs, maxCatchUpMs } = world.content;
  let playedMs = performance.now();
  requestAnimationFrame(function frame(nowMs) {
    playedMs = Math.max(playedMs, nowMs - maxCatchUpMs);
    for (; playedMs + tickMs <= nowMs && world.phase === 'Playing'; playedMs += tickMs)
      if (tick(world, engine, inputFrom(held))) world.setPhase('GameOver');
    draw();
    report.textContent = describe(world);
    requestAnimationFrame(frame);
  });
}

if (new URLSearchParams(location.search).has('check')) {
  canvas.remove();
  report.textContent = formatHostReport(await checkEngine(engine));
} else play();
