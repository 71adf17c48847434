import type { Agent } from 'gloam';
import {
  BoxGeometry,
  CapsuleGeometry,
  CircleGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
} from 'three';

const MOODS: Readonly<Record<string, number>> = { calm: 0x6fb37a, alert: 0xe6b450, engaged: 0xe0524a };
/** Metres. The wedge at a guard's feet shows the angle of its sight, and not the range. */
const WEDGE = 2.5;

/** A body that looks along +z. */
export class Figure extends Group {
  private readonly coat = new MeshLambertMaterial({ color: 0x6fb1ff });
  private readonly glow = new MeshBasicMaterial({ transparent: true, opacity: 0.3, depthWrite: false });

  constructor(private readonly agent?: Agent) {
    super();
    this.add(new Mesh(new CapsuleGeometry(0.3, 1.15), this.coat).translateY(0.87));
    this.add(new Mesh(new BoxGeometry(0.4, 0.14, 0.5), this.coat).translateY(1.45).translateZ(0.2));
    if (!agent) {
      // The player is drawn last and through walls, so is never lost behind one.
      this.coat.setValues({ depthTest: false, transparent: true });
      this.renderOrder = 1;
      return;
    }
    const half = (agent.sight.halfAngle * Math.PI) / 180;
    const wedge = new CircleGeometry(WEDGE, 12, -Math.PI / 2 - half, 2 * half).rotateX(-Math.PI / 2);
    this.add(new Mesh(wedge, this.glow).translateY(0.05));
  }

  showMood(): void {
    if (this.agent) this.glow.color.copy(this.coat.color.set(MOODS[this.agent.group] ?? 0x888888));
  }

  discard(): void {
    this.removeFromParent();
    for (const part of this.children) if (part instanceof Mesh) part.geometry.dispose();
    this.coat.dispose();
    this.glow.dispose();
  }
}
