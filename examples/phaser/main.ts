import * as Phaser from 'phaser';
import { CheckScene } from './check-scene.js';
import { PlayScene } from './play-scene.js';

const game = new Phaser.Game({
  parent: 'game',
  width: 768,
  height: 480,
  pixelArt: true,
  audio: { noAudio: true },
  physics: { default: 'arcade' },
  scene: location.search === '?check' ? CheckScene : PlayScene,
});

// For the browser's console: game.scene.scenes[0].world.agents[0].explain().summary
Object.assign(window, { game });
