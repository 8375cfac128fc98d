export { createInspector, type Inspector, type InspectorOptions } from './create-inspector.js';
export { type InspectorServer, serveInspector, type ServeInspectorOptions } from './serve-inspector.js';
