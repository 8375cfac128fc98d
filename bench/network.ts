import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

const COMMAND_COMPLETE = 'C'.charCodeAt(0);
const HEADER_BYTES = 5;

/** A relay on loopback in front of the benchmark's own PostgreSQL. It delays each round trip, and counts statements. */
export async function relay(location: string, roundTripMs: number) {
  const url = new URL(location);
  const target = { host: url.hostname, port: Number(url.port) };
  const traffic = { statements: 0 };
  const pass = (from: Socket, to: Socket) => {
    const later = (act: () => void) => (roundTripMs === 0 ? act() : void setTimeout(act, roundTripMs / 2));
    from.setNoDelay().on('data', (chunk) => later(() => to.write(chunk)));
    from.on('close', () => later(() => to.end())).on('error', () => to.destroy());
  };
  const server = createServer((client) => {
    const database = connect(target);
    let unread = Buffer.alloc(0);
    database.on('data', (chunk: Buffer) => {
      unread = Buffer.concat([unread, chunk]);
      while (unread.length >= HEADER_BYTES && unread.length > unread.readUInt32BE(1)) {
        if (unread[0] === COMMAND_COMPLETE) traffic.statements++;
        unread = unread.subarray(1 + unread.readUInt32BE(1));
      }
    });
    pass(client, database);
    pass(database, client);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  url.port = String((server.address() as AddressInfo).port);
  // The answer to a request for TLS is not a message, and would throw the count off.
  url.searchParams.set('sslmode', 'disable');
  return { location: url.href, traffic, close: () => server.close() };
}
