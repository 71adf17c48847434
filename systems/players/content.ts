import { z } from 'zod';
import { positive } from '../schema.js';

export const playerContent = {
  shape: {
    health: z
      .strictObject({
        keptBy: z.enum(['world', 'game']).default('world').describe('With "game", Gloam never hurts or kills.'),
        playerMax: positive.default(100),
      })
      .prefault({}),
  },
  defaults: {},
};
