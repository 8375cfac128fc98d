/**
 * A long-lived map by instance id, whose entries come and go quickly. V8 leaves the values in each table that a `Map`
 * has outgrown, and such a table in the old generation has ended instances promoted too. So it holds only cells.
 */
export class Roster<Value> {
  readonly #cells = new Map<string, { value: Value | undefined }>();

  has(id: string): boolean {
    return this.#cells.has(id);
  }

  get(id: string): Value | undefined {
    return this.#cells.get(id)?.value;
  }

  set(id: string, value: Value): void {
    const cell = this.#cells.get(id);
    if (cell === undefined) this.#cells.set(id, { value });
    else cell.value = value;
  }

  delete(id: string): void {
    const cell = this.#cells.get(id);
    if (cell === undefined) return;
    cell.value = undefined;
    this.#cells.delete(id);
  }

  ids(): Iterable<string> {
    return this.#cells.keys();
  }

  *values(): Iterable<Value> {
    for (const { value } of this.#cells.values()) yield value as Value;
  }
}
