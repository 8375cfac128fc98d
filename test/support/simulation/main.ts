import { simulate } from './simulate.js';

const [seeds = 200, first = 1] = process.argv.slice(2).map(Number);
if (!Number.isInteger(seeds) || seeds < 1 || !Number.isInteger(first)) {
  console.error('Usage: npm run simulate -- [NUMBER_OF_SEEDS] [FIRST_SEED]');
  process.exit(2);
}
const { counts, failures } = await simulate(Array.from({ length: seeds }, (_, index) => first + index));
for (const { seed, error } of failures) {
  console.error(`Seed ${seed} failed. Run it alone with: npm run simulate -- 1 ${seed}\n`, error);
}
console.log(`${seeds - failures.length} of ${seeds} seeds kept the rules.`, counts);
process.exitCode = failures.length === 0 ? 0 : 1;
