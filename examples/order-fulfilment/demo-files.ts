import { join } from 'node:path';

/** The demo's own folder, under the working directory. Each run empties it first. */
export const DEMO_FOLDER = '.backstep-demo';
export const DATABASE_FILE = join(DEMO_FOLDER, 'orders.db');
export const RECORDS_FOLDER = join(DEMO_FOLDER, 'records');
