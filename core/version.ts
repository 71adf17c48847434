/** The package's version. State hashes are comparable within one version only. */
export const VERSION = '0.2.1';
