import type { World } from 'gloam';
import * as THREE from 'three';
import type { Engine } from './engine.js';
import { Figure } from './figures.js';
import { HAS_PRIZE, PLAYER } from './game.js';
import { ENTRANCE, type House, isUpstairs, PRIZE } from './house.js';

const CAMERA_OFFSET = new THREE.Vector3(0, 19, 15);
const MIDDLE = new THREE.Vector3(12, 1, 8);

function marker(geometry: THREE.BufferGeometry, color: number, position: THREE.Vector3Like): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color }));
  mesh.position.copy(position);
  return mesh;
}

/** Returns the function that draws a frame. */
export function createView(canvas: HTMLCanvasElement, house: House, engine: Engine, world: World): () => void {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const camera = new THREE.PerspectiveCamera(45);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x0d0e12);
  const moon = new THREE.DirectionalLight(0xaebfff, 0.9);
  moon.position.set(-2, 5, 3);
  const idol = marker(new THREE.OctahedronGeometry(0.4).translate(0, 1, 0), 0xffd76a, PRIZE);
  const mat = marker(new THREE.CylinderGeometry(1, 1, 0.04), 0x2f4a6e, ENTRANCE);
  scene.add(new THREE.AmbientLight(0xffffff, 0.5), moon, idol, mat, ...house.lower, ...house.upper);
  for (const { position, range } of world.lights.list()) {
    const light = new THREE.PointLight(0xffd9a0, 14, range * 1.5);
    scene.add(marker(new THREE.SphereGeometry(0.12), 0xffe9c0, position).add(light));
  }
  for (const { material } of house.upper) material.transparent = true;

  // The director adds and retires agents of its own, so figures follow the engine's bodies.
  const figures = new Map<string, Figure>();
  function poseFigures(): void {
    for (const [id, figure] of figures) if (!engine.bodies.has(id) && figures.delete(id)) figure.discard();
    for (const { id, kind, position, facing } of engine.bodies.values()) {
      const figure = figures.get(id) ?? new Figure(kind === 'agent' ? world.agent(id) : undefined);
      if (!figure.parent) scene.add(figure);
      figures.set(id, figure);
      figure.position.copy(position);
      figure.rotation.y = Math.atan2(facing.x, facing.z);
      figure.showMood();
    }
  }

  return () => {
    const player = world.player(PLAYER);
    poseFigures();
    figures.get(PLAYER)?.scale.setY(player.isDead ? 0.15 : player.stance === 'Crouching' ? 0.6 : 1);
    idol.visible = !player.hasFlag(HAS_PRIZE);
    idol.rotation.y = world.timeMs / 600;
    // From below, the upper storey is a ghost. It still stops rays.
    for (const { material } of house.upper) material.opacity = isUpstairs(player.position) ? 1 : 0.18;

    const { clientWidth, clientHeight } = canvas;
    if (canvas.width !== clientWidth || canvas.height !== clientHeight)
      renderer.setSize(clientWidth, clientHeight, false);
    camera.aspect = clientWidth / clientHeight;
    camera.updateProjectionMatrix();
    const focus = MIDDLE.clone().lerp(player.position, 0.15);
    camera.position.addVectors(focus, CAMERA_OFFSET);
    camera.lookAt(focus);
    renderer.render(scene, camera);
  };
}
