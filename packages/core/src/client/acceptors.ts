/** Decides, as an instance starts, whether it keeps snapshots. */
export type SnapshotAcceptor = (processName: string, instanceId: string) => boolean;

/** Every instance keeps snapshots. */
export function acceptAll(): SnapshotAcceptor {
  return () => true;
}

/** The instances of these processes keep snapshots. */
export function acceptProcesses(...names: string[]): SnapshotAcceptor {
  return (processName) => names.includes(processName);
}
