import { z } from 'zod';
import { positive } from '../schema.js';

export const agentContent = {
  shape: {
    agents: z
      .strictObject({ thinkMs: positive.default(100).describe('How often an agent senses and thinks.') })
      .prefault({}),
  },
  defaults: {},
};
