import { type Client, ClientState, Protocol } from '@colyseus/core';
import { CLOSED } from './protocol.js';

const FRAMES_A_SECOND = 40;
const BURST = 80;
/** How a message of the type "order" starts: a protocol code, then the type as a five-letter MessagePack string. */
const ORDER = Buffer.from([Protocol.ROOM_DATA, 0xa5, ...Buffer.from('order')]);

const isExpected = (frame: Buffer): boolean =>
  frame[0] === Protocol.JOIN_ROOM || frame[0] === Protocol.LEAVE_ROOM || ORDER.equals(frame.subarray(0, ORDER.length));

/**
 * Drops a client that floods, or sends anything but orders. It reads frames before Colyseus does, because a handler
 * hears only of those that decode, and an error in Colyseus's own handler for unknown types stops the process.
 */
export function watchFrames(client: Client): void {
  let allowance = BURST;
  let lastMs = performance.now();
  client.ref.prependListener('message', (frame: Buffer) => {
    const nowMs = performance.now();
    allowance = Math.min(BURST, allowance + ((nowMs - lastMs) * FRAMES_A_SECOND) / 1000) - 1;
    lastMs = nowMs;
    if (client.state === ClientState.LEAVING || (allowance >= 0 && isExpected(frame))) return;
    // Colyseus ignores a client that is leaving, from this very frame on.
    client.state = ClientState.LEAVING;
    client.leave(allowance < 0 ? CLOSED.flood : CLOSED.badMessage);
  });
}
