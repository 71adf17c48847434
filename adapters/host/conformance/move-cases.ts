import { distance } from '../../../core/vector.js';
import { gapBetween } from '../trail.js';
import { demand, figure, type HostCase, show } from './trial.js';

/** The share by which a body's speed may differ from the order's. */
const SPEED_SLACK = 0.25;

export const MOVE_CASES: readonly HostCase[] = [
  {
    name: 'a move arrives, and the body stays there',
    async run(trial) {
      await trial.add();
      await trial.expectArrival(trial.move(trial.places.inSight));
      await trial.expectRest('After it has arrived');
    },
  },
  {
    name: 'a second move does not inherit the status of the first',
    async run(trial) {
      await trial.add();
      await trial.expectArrival(trial.move(trial.along(0.5)));
      await trial.expectArrival(trial.move(trial.places.start));
    },
  },
  {
    name: 'a move arrives as soon as it is within acceptRadius',
    async run(trial) {
      await trial.add();
      await trial.expectArrival(trial.move(trial.places.start));
      await trial.expectArrival(trial.move(trial.places.inSight, { acceptRadius: 2 }));
      const left = gapBetween(trial.pose().position, trial.places.inSight);
      demand(left >= 1, `With an acceptRadius of 2 m, the body walked on to ${figure(left)} m from its goal.`);
    },
  },
  {
    name: 'a body walks at the speed of its order',
    async run(trial) {
      for (const speed of [1, 3]) {
        await trial.add();
        trial.move(trial.places.inSight, { speed });
        await trial.wait(400);
        const from = trial.pose().position;
        const frames = Math.ceil(800 / trial.settings.frameMs);
        for (let frame = 0; frame < frames; frame++) await trial.settings.advance(trial.settings.frameMs);
        const measured = (1000 * distance(from, trial.pose().position)) / (frames * trial.settings.frameMs);
        const fault = `Told to walk at ${speed} m/s, the body walks at ${figure(measured)} m/s.`;
        demand(Math.abs(measured / speed - 1) <= SPEED_SLACK, fault);
        trial.host.stop(trial.id);
        trial.remove();
      }
    },
  },
  {
    name: 'a body faces the way it walks',
    async run(trial) {
      await trial.add(trial.places.start, { x: -trial.ahead.x, y: 0, z: -trial.ahead.z });
      trial.move(trial.places.inSight);
      await trial.wait(1000);
      trial.expectFacing(trial.ahead, 'After a second of walking');
    },
  },
  {
    name: 'a new move replaces the one under way',
    async run(trial) {
      await trial.add(trial.along(0.4));
      trial.move(trial.places.inSight);
      await trial.wait(300);
      let nearest = Infinity;
      await trial.expectArrival(trial.move(trial.places.start), trial.id, () => {
        nearest = Math.min(nearest, gapBetween(trial.pose().position, trial.places.inSight));
      });
      demand(nearest > 1, 'The body finished its first move before it took up the second.');
    },
  },
  {
    name: 'a move that is ordered again and again, as in a chase, still arrives',
    async run(trial) {
      await trial.add();
      const { start, inSight } = trial.places;
      const limitMs = 1000 + (2000 * distance(start, inSight)) / 3;
      for (let ms = 0; ms < limitMs && gapBetween(trial.pose().position, inSight) > 1; ms += 100) {
        trial.move(inSight);
        await trial.wait(100);
      }
      trial.expectAt(inSight, `After ${figure(limitMs / 1000)} s of the same order at 3 m/s, every 100 ms`, 1);
    },
  },
  {
    name: 'stop halts a body, which can then move again',
    async run(trial) {
      await trial.add();
      trial.move(trial.places.inSight, { speed: 1.5 });
      await trial.wait(600);
      trial.host.stop(trial.id);
      await trial.expectRest('After stop');
      await trial.expectArrival(trial.move(trial.places.start));
    },
  },
  {
    name: 'two bodies keep their own orders',
    async run(trial) {
      const other = `${trial.id}-other`;
      await trial.add(trial.along(0, -0.5));
      await trial.add(trial.along(1, 0.5), trial.ahead, other);
      const first = trial.move(trial.along(0.35, -0.5));
      const second = trial.move(trial.along(0.65, 0.5), { speed: 1 }, other);
      await trial.expectArrival(first);
      await trial.expectArrival(second, other);
    },
  },
  {
    name: 'a move goes round a wall, not through it',
    needs: ['behindWall'],
    async run(trial) {
      await trial.add();
      let last = trial.pose().position;
      await trial.expectArrival(trial.move(trial.places.behindWall), trial.id, () => {
        const { position } = trial.pose();
        demand(
          distance(last, position) === 0 || trial.host.lineOfSight(last, position),
          `The body went through a wall, from ${show(last)} to ${show(position)}.`,
        );
        last = position;
      });
    },
  },
  {
    name: 'a move with no way to its goal fails, and the next one works',
    needs: ['unreachable'],
    async run(trial) {
      await trial.add();
      const { start, inSight, unreachable } = trial.places;
      const status = await trial.ending(trial.move(unreachable));
      const where = show(trial.pose().position);
      demand(status === 'failed', `A move to the unreachable ${show(unreachable)} says "arrived", at ${where}.`);
      await trial.expectRest('After its move has failed');
      await trial.expectArrival(trial.move(gapBetween(trial.pose().position, start) > 1 ? start : inSight));
    },
  },
];
