import { type Command, InvalidArgumentError, Option } from 'commander';
import { attributeOf } from '../as-typed.js';

export const option = (flags: string, description: string) => new Option(flags, description);

/** For the name of a process or a node. */
export const named = (flags: string, description: string) =>
  option(flags, description).argParser((text) => text.trim());

export function wholeNumber(flags: string, description: string): Option {
  return option(flags, description).argParser((text) => {
    if (!/^\d{1,15}$/.test(text.trim())) throw new InvalidArgumentError('Give a whole number.');
    return Number(text);
  });
}

function addAttribute(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [name, value = ''] = attributeOf(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write it as name=value.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError('Give each attribute once.');
  return { ...earlier, [name]: value };
}

function addStatuses(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((status) => status.trim().toLowerCase())];
}

const REPEATABLE = ['status', 'attribute'];

/** Adds an option. Left alone, the parser would keep only the last of two values, and take a flag for a missing one. */
export function addChecked(command: Command, added: Option, argv: readonly string[]): void {
  command.addOption(added);
  if (!added.required) return;
  const name = added.name();
  let uses = 0;
  command.on(`option:${name}`, (value: string) => {
    if (/^(--[a-z]|-y$)/.test(value) && !argv.includes(`--${name}=${value}`))
      command.error(`error: --${name} has no value. If '${value}' is its value, write --${name}=${value}`);
    if (++uses > 1 && !REPEATABLE.includes(name)) command.error(`error: --${name} is given twice. Give it once.`);
  });
}

export const json = option('--json', 'print JSON, for scripts');
export const db = option('--db <url>', 'sqlite:FILE or postgres://… (default: $BACKSTEP_DB)');
export const tsconfig = option('--tsconfig <file>', 'for the module (default: the nearest tsconfig.json above it)');
export const processName = named('--process <name>', 'only this process');
export const processVersion = wholeNumber('--process-version <number>', 'only this version');
export const variables = option('--variables <json>', 'variables to set: JSON, @FILE, or - for standard input');
export const reason = option('--reason <text>', 'kept in the history');
export const timeout = option('--timeout <duration>', 'how long to wait for a worker').default('10s');

export const database = [
  db,
  option('--module <file>', 'your module, for its codec and types (default: $BACKSTEP_MODULE)'),
  tsconfig,
  json,
];

export const filter = [
  processName,
  processVersion,
  option('--status <statuses>', 'only these, such as frozen,waiting').argParser(addStatuses),
  named('--at <node>', 'only those that rest at this node'),
  option('--parent <id>', 'only those that this instance called'),
  option('--attribute <name=value>', 'only those with this attribute; can be repeated').argParser(addAttribute),
  option('--since <time>', 'only those started since 2030-01-31T08:00:00Z, or since 2h ago (2h)'),
  option('--before <time>', 'only those started before then'),
];

export const safeguards = [
  option('--dry-run', 'tell what would happen, and change nothing'),
  option('-y, --yes', 'do not ask first'),
];

export const request = [...filter, ...safeguards, timeout, ...database];
