// One measurement of one contender, in a process of its own. With `assist`, the part that a workload needs done apart.
import { contenders, workloads } from './catalogue.js';

const [workloadName, contenderName, location = '', seconds, role] = process.argv.slice(2);
const workload = workloads.find(({ name }) => name === workloadName);
const contender = contenders.find(({ name }) => name === contenderName);
const isAssistant = role === 'assist';
const open = workload && contender?.jobs[isAssistant ? workload.assistant!.job : workload.job];
if (!workload || !open || !process.send) throw new Error('Trials are started by `npm run bench`.');
process.on('disconnect', () => process.exit(1));

if (isAssistant) {
  await workload.assistant!.work(await open(location));
  process.send('ready');
} else {
  const { startAssistants } = await import('./assistants.js');
  const killAssistants = await startAssistants(workload.assistant?.count ?? 0);
  if (workload.assistant?.isKilledFirst) await killAssistants();
  const session = await open(location);
  const figures = await workload.measure(session, Number(seconds));
  await killAssistants();
  // Nothing is measured from here on, and a peer with thousands of waiting instances is slow to close.
  process.send(figures, () => process.exit(0));
}
