export * from './diagram/index.js';
export * from './inspector/index.js';
