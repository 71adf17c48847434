// Real processes and real clients for the co-op example's tests, all on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { globalAgent } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Client } from 'colyseus.js';
import { build } from 'esbuild';
import { vi } from 'vitest';
import { oncePerRun, packedExample } from '../support/packed.js';

// The clients wait as a browser does. Node would give up on a join after four or five seconds, which a takeover can take.
globalAgent.options.timeout = 0;

export const until = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 20 });
export const newFolder = () => mkdtempSync(join(process.env.GLOAM_RUN_FOLDER, 'coop-'));

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** The server without its types. Under tsx, which hooks the loading of every module, it takes twice as long to start. */
async function compiledServer() {
  const entryPoints = [join(await packedExample('colyseus'), 'server.ts')];
  const options = { entryPoints, bundle: true, packages: 'external', format: 'esm', platform: 'node' };
  return join(await oncePerRun('full/colyseus-server', (outdir) => build({ ...options, outdir })), 'server.js');
}

export function createStage() {
  const started = [];

  async function start(program, args, cwd, ready) {
    const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
    const closed = once(child, 'close');
    const running = {
      output: '',
      isRunning: () => child.exitCode === null && child.signalCode === null,
      signal: (name) => child.kill(name),
      /** Gives the exit code. */
      async stop(signal = 'SIGKILL') {
        child.kill(signal);
        return (await closed)[0];
      },
    };
    started.push(running);
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (running.output += text));
    await until(() => running.output.includes(ready) || !running.isRunning());
    if (!running.isRunning()) throw new Error(`${program} ended:\n${running.output}`);
    return running;
  }

  return {
    async startServer(args, given) {
      const port = given ?? (await freePort());
      // The first is started as the example's own instructions say.
      const program = started.length === 0 ? ['--import', 'tsx', 'server.ts'] : [await compiledServer()];
      const node = ['--import', new URL('socket-log.mjs', import.meta.url).href, ...program];
      const cwd = await packedExample('colyseus');
      const server = await start(process.execPath, [...node, '--port', String(port), ...args], cwd, 'is listening');
      const sockets = () => [...new Set(server.output.match(/(?<=^socket: ).*/gm))].sort();
      return Object.assign(server, { port, sockets, client: new Client(`ws://127.0.0.1:${port}`) });
    },
    async startRedis(program) {
      const port = await freePort();
      const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
      return Object.assign(await start(program, args, newFolder(), 'Ready to accept'), { port });
    },
    stopAll: () => Promise.all(started.map(({ stop }) => stop())),
  };
}

/** The keys that the servers have given out, as each player's browser would keep them. */
export const keys = new Map();

export async function joinAs(server, roomName, player, key = keys.get(`${roomName}/${player}`)) {
  const room = await server.client.joinOrCreate('coop', { room: roomName, player, ...(key && { key }) });
  room.onMessage('key', (given) => keys.set(`${roomName}/${player}`, given));
  const seat = {
    room,
    refusals: [],
    closeCode: undefined,
    sees: (name) => room.state.players?.get(`player:${name}`),
    send: (order) => room.send('order', order),
    /** Goes at least a metre, and comes to rest. */
    async walk(x, z) {
      const from = seat.sees(player).toJSON();
      seat.send({ type: 'move', x, z, gait: 'Walking' });
      await until(() => Math.hypot(seat.sees(player).x - from.x, seat.sees(player).z - from.z) > 1);
      seat.send({ type: 'move', x: 0, z: 0, gait: 'Walking' });
      await until(() => seat.sees(player).state === 'Idle');
      await seat.wait(200);
      return seat.sees(player).toJSON();
    },
    wait(gameMs) {
      const endMs = room.state.timeMs + gameMs;
      return until(() => room.state.timeMs >= endMs);
    },
  };
  room.onMessage('refused', (reason) => seat.refusals.push(reason));
  room.onLeave((code) => (seat.closeCode = code));
  await until(() => seat.sees(player));
  return seat;
}
