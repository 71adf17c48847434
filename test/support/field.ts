import { join } from 'node:path';

/** The folder of public levels with known answers. Undefined without it: use `describe.skipIf(!fieldData)`. */
export const fieldData = process.env.FIELD_DATA || undefined;

export const fieldFile = (...parts) => join(fieldData ?? '', ...parts);
