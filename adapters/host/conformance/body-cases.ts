import { rotateY } from '../../../core/maths.js';
import { scale } from '../../../core/vector.js';
import type { HostCase } from './trial.js';

export const BODY_CASES: readonly HostCase[] = [
  {
    name: 'a body stands where it was added, facing as it was told',
    async run(trial) {
      // Along no axis and no diagonal, so that a swapped or mirrored axis shows.
      const facing = rotateY({ x: 1, y: 0, z: 0 }, 110);
      await trial.add(trial.places.inSight, facing);
      trial.expectAt(trial.places.inSight, 'Just after add');
      trial.expectFacing(facing, 'Just after add');
      await trial.expectRest('With no order');
    },
  },
  {
    name: 'a body that is removed and added again starts afresh',
    async run(trial) {
      await trial.add();
      trial.move(trial.places.inSight);
      await trial.wait(200);
      trial.host.stop(trial.id);
      trial.remove();
      await trial.add(trial.along(0.6));
      await trial.expectRest('After remove and add');
      trial.expectAt(trial.along(0.6), 'After remove and add');
      await trial.expectArrival(trial.move(trial.places.start));
    },
  },
  {
    name: 'face turns a standing body',
    needs: ['face'],
    async run(trial) {
      await trial.add();
      for (const direction of [scale(trial.ahead, -1), rotateY(trial.ahead, 70)]) {
        trial.host.face(trial.id, direction, 360);
        await trial.wait(1000);
        trial.expectFacing(direction, 'A second after face, at 360° a second');
      }
      trial.expectAt(trial.places.start, 'After face');
    },
  },
  {
    name: 'bodies are back in their places after a rewind',
    needs: ['rewind'],
    async run(trial) {
      await trial.add();
      await trial.expectArrival(trial.move(trial.along(0.5)));
      trial.remove();
      trial.host.rewind(0, [trial.body(trial.places.start)]);
      await trial.add();
      await trial.expectRest('After a rewind');
      trial.expectAt(trial.places.start, 'After a rewind');
    },
  },
];
