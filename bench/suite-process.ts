// Runs one suite for bench/run.ts, and sends it the figures.
import { SUITES, type SuiteName } from './suites.js';

const [name, quick] = process.argv.slice(2);
const figures = await SUITES[name as SuiteName].measure(quick === 'true');
process.send?.(figures, () => process.disconnect());
