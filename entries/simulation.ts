export { manorContent, manorLevel } from '../simulation/levels/manor.js';
export { type PopulateOptions, type Population, populate } from '../simulation/populate.js';
