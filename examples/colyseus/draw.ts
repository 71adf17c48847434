import { level, ROWS } from './level.js';
import { type Body, type CoopState, nameOf } from './protocol.js';

const MOODS: Readonly<Record<string, string>> = {
  investigating: '#e6b450',
  searching: '#e6b450',
  chasing: '#e0524a',
  attacking: '#e0524a',
};

function drawBody(pen: CanvasRenderingContext2D, { x, z, heading }: Body, colour: string, label: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, z, 0.3, heading + 0.9, heading - 0.9);
  pen.lineTo(x + 0.5 * Math.cos(heading), z + 0.5 * Math.sin(heading));
  pen.fill();
  pen.save();
  pen.translate(x, z - 0.55);
  pen.scale(1 / 32, 1 / 32);
  pen.fillText(label, 0, 0);
  pen.restore();
}

export function draw(pen: CanvasRenderingContext2D, state: CoopState, me: string): void {
  const pixels = pen.canvas.width / level.width;
  pen.setTransform(pixels, 0, 0, pixels, 0, 0);
  pen.font = '12px system-ui, sans-serif';
  pen.textAlign = 'center';
  for (const [z, row] of ROWS.entries()) {
    for (const [x, cell] of [...row].entries()) {
      pen.fillStyle = cell === '#' ? '#4a4f5e' : '#1b1d24';
      pen.fillRect(x, z, 1, 1);
    }
  }
  for (const { position, range } of level.markers.lights) {
    const glow = pen.createRadialGradient(position.x, position.z, 0, position.x, position.z, range / 2);
    glow.addColorStop(0, '#ffd9a038');
    glow.addColorStop(1, '#ffd9a000');
    pen.fillStyle = glow;
    pen.fillRect(0, 0, level.width, level.height);
  }
  for (const { id, min } of level.markers.doors) {
    pen.fillStyle = state.openDoors.get(id) ? '#8a6a4830' : '#8a6a48';
    pen.fillRect(min.x, min.z, 1, 1);
  }
  for (const agent of state.agents.values()) drawBody(pen, agent, MOODS[agent.state] ?? '#6fb37a', agent.state);
  for (const [id, player] of state.players) {
    const name = nameOf(id);
    const note = player.state === 'InVoidSpace' ? 'away' : player.state === 'Dead' ? 'down' : Math.ceil(player.health);
    drawBody(
      pen,
      player,
      typeof note === 'string' ? '#80848f' : name === me ? '#6fb1ff' : '#c79bf2',
      `${name}: ${note}`,
    );
  }
}
