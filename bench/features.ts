// Times each feature on each store, at a usual size and at ten times it. Arguments pick features and stores by name.
import { onEmptyDatabase, stopDatabases } from './databases.js';
import { inFreshProcess } from './in-fresh-process.js';
import { features } from './src/catalogue.js';
import { format, machine, markdownTable } from './src/report.js';
import { sqlStores } from './src/stores.js';

const stores = [{ name: 'memory', database: 'memory' as const }, ...sqlStores];
const words = process.argv.slice(2);
const names = [...features, ...stores].map(({ name }) => name);
if (words.some((word) => !names.includes(word))) {
  console.log(`Usage: npm run bench:features -- [NAME...]\nNames: ${names.join(', ')}`);
  process.exit(1);
}

function pick<Entry extends { name: string }>(entries: Entry[]): Entry[] {
  const picked = entries.filter(({ name }) => words.includes(name));
  return picked.length > 0 ? picked : entries;
}

console.log(
  `${machine}\nEach cell: ms at the usual size / at ten times it (cost per unit at ten times, against usual)\n`,
);
const rows: string[][] = [];
try {
  for (const { name, size, unit, needsSql } of pick(features)) {
    const row = [name, `${format(size)} ${unit}`];
    for (const store of pick(stores)) {
      if (needsSql && store.database === 'memory') {
        row.push('');
        continue;
      }
      const [usual, large] = await onEmptyDatabase(store.database, (location) =>
        inFreshProcess<[number, number]>('feature-trial.js', [name, store.name, location]),
      );
      row.push(`${format(usual)} / ${format(large)} (${(large / usual / 10).toFixed(2)}×)`);
    }
    rows.push(row);
  }
} finally {
  console.log(markdownTable(['feature', 'usual size', ...pick(stores).map(({ name }) => name)], rows));
  await stopDatabases();
}
