import { readdirSync } from 'node:fs';
import type { Contender, Workload } from './contract.js';
import type { Feature } from './feature.js';

async function load<Entry>(folder: string): Promise<Entry[]> {
  const directory = new URL(`${folder}/`, import.meta.url);
  const modules = readdirSync(directory).map((file) => import(new URL(file, directory).href));
  return (await Promise.all(modules)).flatMap((module: { default: Entry[] }) => module.default);
}

export const contenders = await load<Contender>('contenders');
export const workloads = await load<Workload>('workloads');
export const features = await load<Feature>('features');
