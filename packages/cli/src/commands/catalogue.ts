import type { Option } from 'commander';
import type { Action } from './invocation.js';
import * as shared from './options.js';
import { database, named, option, request, wholeNumber } from './options.js';

/** A command. Its code is imported only when it runs, which keeps start-up quick. */
interface Entry {
  readonly usage: string;
  readonly summary: string;
  readonly options: readonly Option[];
  readonly examples: readonly string[];
  readonly load: () => Promise<Action>;
}

export const CATALOGUE: readonly Entry[] = [
  {
    usage: 'list',
    summary: 'List instances, newest first',
    options: [
      ...shared.filter,
      wholeNumber('--limit <number>', 'the size of the page, at most 1000').default(50),
      option('--after <cursor>', 'go on from an earlier page'),
      option('--count', 'only tell how many match'),
      ...database,
    ],
    examples: ['--status frozen', '--process order --attribute customer=c-7 --since 2h --json'],
    load: async () => (await import('./reading.js')).list,
  },
  {
    usage: 'show <id>',
    summary: 'Show where an instance is, its error and its variables',
    options: database,
    examples: ['order-17'],
    load: async () => (await import('./reading.js')).show,
  },
  {
    usage: 'history <id>',
    summary: 'Show the steps of an instance, oldest first',
    options: database,
    examples: ['order-17'],
    load: async () => (await import('./reading.js')).history,
  },
  {
    usage: 'start <process> [input]',
    summary: 'Start an instance; the input is JSON, @FILE or -',
    options: [
      option('--id <id>', 'its id; if that exists already, nothing starts'),
      option('--delay <duration>', 'begin only after this long'),
      ...database,
    ],
    examples: ['order @order.json --id order-17', `order '{"sku":"A-1"}'`],
    load: async () => (await import('./sending.js')).start,
  },
  {
    usage: 'send <id> <message> [payload]',
    summary: 'Send a message; the payload is JSON, @FILE or -',
    options: [option('--key <key>', 'a second message with this key is dropped'), ...database],
    examples: [`order-17 shipped '{"tracking":"1Z"}'`, 'order-17 shipped - < parcel.json'],
    load: async () => (await import('./sending.js')).send,
  },
  {
    usage: 'go-back [ids...]',
    summary: 'Undo the latest steps, after showing what that would do',
    options: [
      wholeNumber('--steps <number>', 'how many steps (default: 1)').conflicts('to'),
      named('--to <node>', "to just before this node's latest visit"),
      shared.variables,
      shared.reason,
      option('--suspend', 'stay suspended afterwards'),
      ...request,
    ],
    examples: ['order-17 --steps 2 --dry-run', `order-17 --to price --variables '{"coupon":null}' --yes`],
    load: async () => (await import('./go-back.js')).goBack,
  },
  {
    usage: 'unfreeze [ids...]',
    summary: 'Have frozen instances go on',
    options: [
      option('--action <action>', 'what to do with the failing node')
        .choices(['retry', 'skip', 'fail'])
        .default('retry'),
      shared.variables,
      ...request,
    ],
    examples: ['order-17 --action skip', '--process order --at charge --dry-run'],
    load: async () => (await import('./operating.js')).unfreeze,
  },
  {
    usage: 'cancel [ids...]',
    summary: 'Stop instances and undo what they did',
    options: [shared.reason, ...request],
    examples: ['order-17 --reason "Ordered twice"', '--process order --status waiting --before 30d'],
    load: async () => (await import('./operating.js')).cancel,
  },
  {
    usage: 'suspend [ids...]',
    summary: 'Hold instances after their running steps',
    options: request,
    examples: ['order-17', '--process order --yes'],
    load: async () => (await import('./operating.js')).suspend,
  },
  {
    usage: 'resume [ids...]',
    summary: 'Have suspended instances go on',
    options: request,
    examples: ['order-17', '--process order --yes'],
    load: async () => (await import('./operating.js')).resume,
  },
  {
    usage: 'prune',
    summary: 'Delete instances that ended long ago',
    options: [
      option('--older-than <duration>', 'ended at least this long ago').makeOptionMandatory(),
      shared.processName,
      ...shared.safeguards,
      ...database,
    ],
    examples: ['--older-than 90d --dry-run'],
    load: async () => (await import('./prune.js')).prune,
  },
  {
    usage: 'worker <module>',
    summary: "Run the module's processes until stopped",
    options: [
      option('--create', 'make the SQLite file and the tables if they are missing'),
      wholeNumber('--concurrency <number>', 'how many instances run at once'),
      option('--grace <duration>', 'how long running steps may take to end, once stopped').default('10s'),
      shared.db,
      shared.tsconfig,
    ],
    examples: ['src/processes.ts --db sqlite:app.db --create'],
    load: async () => (await import('./deploying.js')).worker,
  },
  {
    usage: 'check <module>',
    summary: "Check the module's processes, and that live instances survive their deploy",
    options: [shared.db, shared.tsconfig, shared.json],
    examples: ['src/processes.ts --db "$PRODUCTION_DB"'],
    load: async () => (await import('./deploying.js')).check,
  },
  {
    usage: 'diagram <module>',
    summary: 'Draw a process as Mermaid or SVG',
    options: [
      shared.processName,
      shared.processVersion,
      option('--format <format>', 'what to print').choices(['mermaid', 'svg']).default('mermaid'),
      shared.tsconfig,
    ],
    examples: ['src/processes.ts --process order --format svg > order.svg'],
    load: async () => (await import('./diagram.js')).diagram,
  },
  {
    usage: 'ui',
    summary: 'Serve the web inspector',
    options: [
      wholeNumber('--port <number>', 'the port (default: a free one)'),
      option('--host <address>', 'the address to listen on').default('127.0.0.1'),
      option('--read-only', 'allow no changes'),
      ...database,
    ],
    examples: ['--db sqlite:app.db', '--port 4000 --read-only'],
    load: async () => (await import('./ui.js')).ui,
  },
];
