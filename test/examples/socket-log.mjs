// Loaded before the co-op server, to print every address that it listens on or connects to.
import { subscribe } from 'node:diagnostics_channel';
import net from 'node:net';

const log = (text) => console.log(`socket: ${text}`);

const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (...args) {
  this.once('listening', () => log(`listen ${this.address().address}:${this.address().port}`));
  return listen.apply(this, args);
};

const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const { host, port, path } = typeof first === 'object' ? first : { port: first, host: second };
  // tsx looks for its parent on a pipe.
  if (!path && Number.isInteger(Number(port))) log(`connect ${host}:${port}`);
  return connect.apply(this, args);
};

subscribe('udp.socket', () => log('udp'));
