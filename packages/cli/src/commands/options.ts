import { InvalidArgumentError, Option } from 'commander';

export const option = (flags: string, description: string) => new Option(flags, description);

export function wholeNumber(flags: string, description: string): Option {
  return option(flags, description).argParser((text) => {
    if (!/^\d{1,15}$/.test(text.trim())) throw new InvalidArgumentError('Give a whole number.');
    return Number(text);
  });
}

function addAttribute(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write it as name=value.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError('Give each attribute once.');
  return { ...earlier, [name]: value };
}

function addStatuses(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((status) => status.trim().toLowerCase())];
}

export const json = option('--json', 'print JSON, for scripts');
export const db = option('--db <url>', 'sqlite:FILE or postgres://… (default: $BACKSTEP_DB)');
export const tsconfig = option('--tsconfig <file>', 'for the module (default: the nearest tsconfig.json above it)');
export const processName = option('--process <name>', 'only this process');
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
  option('--at <node>', 'only those that rest at this node'),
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
