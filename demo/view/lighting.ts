import type { Light } from 'gloam';
import { gap } from '../game/geometry.js';
import { type Brush, box, falloff, newBrush, type Rgb, rgba } from './brush.js';
import { isInView } from './camera.js';
import { fan } from './floorplan.js';
import type { Scene } from './scene.js';

/** The light is painted this many times coarser than the picture, which also softens its shadows. */
const COARSENESS = 4;
const NIGHT: Rgb = [150, 172, 255];
const EYESIGHT = 12;
const FLASH_MS = 110;
const TINTS: readonly (readonly [kelvin: number, Rgb])[] = [
  [1000, [255, 96, 30]],
  [2000, [255, 168, 84]],
  [3200, [255, 204, 132]],
  [6000, [240, 236, 226]],
  [9000, [160, 196, 255]],
  [12_000, [110, 210, 235]],
];

export function tintOf(kelvin: number): Rgb {
  const [lowK, low] = TINTS.findLast(([stop]) => stop <= kelvin) ?? (TINTS[0] as (typeof TINTS)[0]);
  const [highK, high] = TINTS.find(([stop]) => stop > kelvin) ?? [Infinity, low];
  const mix = (channel: 0 | 1 | 2) =>
    low[channel] + ((high[channel] - low[channel]) * (kelvin - lowK)) / (highK - lowK);
  return [mix(0), mix(1), mix(2)];
}

function paintAmbient(map: Brush, { world, player, camera }: Scene): void {
  // The eye is given more than the guards have: a picture as dark as the simulation would be no picture.
  const factor = (0.45 + 0.55 * world.director.ambientLight) * player.atmosphereProfile.light;
  const colourOf = (ambient: number) => rgba(NIGHT, 1, Math.min(1, (0.31 + 0.6 * ambient) * factor));
  const { left, top, right, bottom } = camera;
  box(map, colourOf(world.content.perception.ambientLight), left - 9, top - 9, right - left + 18, bottom - top + 18);
  for (const { min, max, ambientLight } of world.rooms.list())
    if (ambientLight !== undefined) box(map, colourOf(ambientLight * 0.7), min.x, min.z, max.x - min.x, max.z - min.z);
}

function paintVignette(map: Brush, strength: number): void {
  const { width, height } = map.canvas;
  map.setTransform(width, 0, 0, height, 0, 0);
  const gradient = map.createRadialGradient(0.5, 0.5, 0.3 - 0.15 * strength, 0.5, 0.5, 0.75);
  gradient.addColorStop(0, '#0000');
  gradient.addColorStop(1, rgba([0, 0, 0], 0.45 + 0.5 * strength));
  map.fillStyle = gradient;
  map.fillRect(0, 0, 1, 1);
}

export function createLighting(): (scene: Scene) => void {
  const map = newBrush(1, 1);
  const pools = new Map<string, Path2D>();
  let version = '';

  function poolOf({ plan }: Scene, { position, range }: Light): Path2D {
    if (version !== plan.version || pools.size > 500) pools.clear();
    version = plan.version;
    const key = `${position.x} ${position.z} ${range}`;
    if (!pools.has(key)) pools.set(key, fan(plan, position, { range, soak: 0.8 }));
    return pools.get(key) as Path2D;
  }

  return (scene) => {
    const { brush, camera, plan, hero, world, player, sway } = scene;
    const [width, height] = [Math.ceil(brush.canvas.width / COARSENESS), Math.ceil(brush.canvas.height / COARSENESS)];
    if (map.canvas.width !== width || map.canvas.height !== height) Object.assign(map.canvas, { width, height });
    const scale = camera.scale / COARSENESS;
    const profile = player.atmosphereProfile;
    map.setTransform(scale, 0, 0, scale, -camera.left * scale, -camera.top * scale);
    paintAmbient(map, scene);

    map.globalCompositeOperation = 'lighter';
    map.fillStyle = falloff(map, hero.position, EYESIGHT, [150, 160, 190], 0.42 * profile.light);
    map.fill(fan(plan, hero.position, { range: EYESIGHT, soak: 0.8 }));
    for (const light of scene.lights) {
      const { position, range, intensity, temperatureK } = light;
      if (intensity <= 0 || !isInView(camera, position, range)) continue;
      const flame = temperatureK < 2500 ? 1 + 0.04 * Math.sin(sway * 5 + position.x) * Math.sin(sway * 2.3) : 1;
      map.fillStyle = falloff(map, position, range, tintOf(temperatureK), 1.3 * intensity * flame * profile.light);
      map.fill(poolOf(scene, light));
    }
    for (const { kind, position, timeMs } of scene.traces) {
      if (kind !== 'shot' || scene.isStill || world.timeMs - timeMs > FLASH_MS || gap(position, hero.position) > 2)
        continue;
      map.fillStyle = falloff(map, position, 6, [255, 220, 150], 0.6);
      map.fill(fan(plan, position, { range: 6, soak: 0.8 }));
    }
    map.globalCompositeOperation = 'source-over';
    paintVignette(map, profile.vignette);

    brush.save();
    brush.resetTransform();
    brush.globalCompositeOperation = 'multiply';
    brush.drawImage(map.canvas, 0, 0, width * COARSENESS, height * COARSENESS);
    brush.restore();
  };
}
