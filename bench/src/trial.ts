// One measurement of one contender, in a process of its own.
import { contenders, workloads } from './catalogue.js';

const [workloadName, contenderName, location = '', seconds] = process.argv.slice(2);
const workload = workloads.find(({ name }) => name === workloadName);
const contender = contenders.find(({ name }) => name === contenderName);
const open = workload && contender?.jobs[workload.job];
if (!workload || !open || !process.send) throw new Error('Trials are started by `npm run bench`.');

const session = await open(location);
const figure = await workload.measure(session, Number(seconds));
await session.close();
process.send(figure, () => process.exit(0));
