import test from 'ava';
import { freshDatabase, storeKinds } from '../../../test/support/stores.js';
import { storeConformance } from '../src/conformance/index.js';

for (const kind of storeKinds) {
  for (const { name, run } of storeConformance) {
    test.serial(`${kind}: ${name}`, async (t) => {
      const database = await freshDatabase(t, kind);
      await t.notThrowsAsync(run(() => database.store()));
    });
  }
}
