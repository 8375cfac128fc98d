export { storeConformance, type ConformanceCase, type MakeStore } from './conformance/index.js';
