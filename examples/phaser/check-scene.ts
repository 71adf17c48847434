import { checkHost, formatHostReport } from 'gloam/host';
import * as Phaser from 'phaser';
import { makeArt } from './art.js';
import { createPhaserHost, type PhaserHost } from './host.js';
import { buildLayer, LEVELS } from './levels.js';

const at = (x: number, z: number) => ({ x, y: 0, z });
const places = { start: at(9, 8), inSight: at(20, 8), behindWall: at(5, 11.5), unreachable: at(11.5, 11.5) };

/** Runs Gloam's conformance suite on this game's host, in the first level, as fast as Phaser will step. */
export class CheckScene extends Phaser.Scene {
  private host!: PhaserHost;

  create(): void {
    makeArt(this);
    this.host = createPhaserHost(this, buildLayer(this, LEVELS[0]));
    this.game.events.once(Phaser.Core.Events.POST_RENDER, () => setTimeout(() => this.check()));
  }

  override update(_time: number, elapsedMs: number): void {
    this.host.steerAgents(elapsedMs);
  }

  private async check(): Promise<void> {
    const { game } = this;
    game.loop.sleep();
    let time = game.loop.now;
    const advance = (elapsedMs: number) => {
      time += elapsedMs;
      game.headlessStep(time, elapsedMs);
    };
    const report = await checkHost(this.host, { places, advance });
    document.getElementById('report')?.replaceChildren(formatHostReport(report));
  }
}
