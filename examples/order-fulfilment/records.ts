import { createHash } from 'node:crypto';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

type Kind = 'charge' | 'refund' | 'invoice' | 'email';

/** What the pretend outside systems remember. It is kept in files, as it must outlive a worker. */
export class Records {
  constructor(private readonly folder: string) {}

  /** Keeps one record for each idempotency key, and gives its id. */
  async put(kind: Kind, key: string, record: object): Promise<string> {
    const id = `${kind}-${createHash('sha256').update(key).digest('hex').slice(0, 12)}`;
    await mkdir(this.folder, { recursive: true });
    await writeFile(this.fileOf(id), JSON.stringify(record));
    return id;
  }

  async remove(id: string): Promise<void> {
    await rm(this.fileOf(id), { force: true });
  }

  async count(kind: Kind): Promise<number> {
    return (await readdir(this.folder)).filter((name) => name.startsWith(`${kind}-`)).length;
  }

  private fileOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }
}
