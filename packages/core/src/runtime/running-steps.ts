import type { Strand } from '../machine/strand.js';
import type { Activity } from './activity.js';

/** The step that each strand has under way. One is kept apart, as a `Map` makes a new table each time it is emptied. */
export class RunningSteps {
  private lone: Activity | undefined = undefined;
  private others: Map<Strand, Activity> | undefined = undefined;

  get isEmpty(): boolean {
    return this.lone === undefined && !this.others?.size;
  }

  of(strand: Strand): Activity | undefined {
    return this.lone?.strand === strand ? this.lone : this.others?.get(strand);
  }

  add(activity: Activity): void {
    if (this.isEmpty) this.lone = activity;
    else (this.others ??= new Map()).set(activity.strand, activity);
  }

  remove(strand: Strand): void {
    if (this.lone?.strand === strand) this.lone = undefined;
    else this.others?.delete(strand);
  }

  /** Oldest first. */
  all(): Activity[] {
    return [...(this.lone === undefined ? [] : [this.lone]), ...(this.others?.values() ?? [])];
  }
}
