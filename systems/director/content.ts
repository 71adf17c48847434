export const directorContent = { shape: {}, defaults: {} };
