import type {
  InstanceRecord,
  InstanceRow,
  LoadedInstance,
  Message,
  NewInstance,
  Spawn,
  StoredMessage,
  UpdateWrite,
  Write,
} from '../store/records.js';
import type { PayloadCodec } from './payload-codec.js';
import { seal, unreadablePayload, unreadableState, unseal } from './sealed-text.js';

/**
 * Applies a codec to the opaque text in what a store is given and gives. Reading never throws: that would fail a whole
 * claim, and be retried as a fault of the store. The error comes when the text is used, and so stops one instance.
 */
export class Sealer {
  constructor(private readonly codec: PayloadCodec) {}

  seal(text: string): string {
    return seal(this.codec, text);
  }

  sealWrite(write: Write): Write {
    return write.kind === 'create' ? this.sealContent(write) : this.sealUpdate(write);
  }

  sealUpdate(write: UpdateWrite): UpdateWrite {
    return {
      ...this.sealContent(write),
      spawn: write.spawn?.map((spawn) => this.sealSpawn(spawn)),
      send: write.send?.map((message) => this.sealMessage(message)),
    };
  }

  sealMessage(message: Message): Message {
    return { ...message, body: this.seal(message.body) };
  }

  openRow<Row extends InstanceRow>(row: Row): Row {
    return { ...row, state: unseal(this.codec, row.state, unreadableState) };
  }

  openInstance(instance: LoadedInstance): LoadedInstance {
    return { ...this.openRow(instance), inbox: this.openInbox(instance.inbox) };
  }

  openInbox(inbox: readonly StoredMessage[]): StoredMessage[] {
    return inbox.map((message) => this.openPart({ ...message }, 'body', message.body));
  }

  openRecord([key, value]: InstanceRecord): InstanceRecord {
    return this.openPart<InstanceRecord>([key, value], 1, value);
  }

  private sealSpawn(spawn: Spawn): Spawn {
    return { ...this.sealContent(spawn), ifTaken: spawn.ifTaken === undefined ? undefined : this.seal(spawn.ifTaken) };
  }

  private sealContent<Content extends Pick<NewInstance, 'state' | 'put'>>(content: Content): Content {
    const put = content.put?.map(([key, value]) => [key, this.seal(value)]);
    return { ...content, state: this.seal(content.state), put };
  }

  /** Sets a property to its decoded text, or to a getter that throws. */
  private openPart<Holder extends object>(holder: Holder, part: keyof Holder, stored: string): Holder {
    const opened = unseal(this.codec, stored, (reason) => (): never => {
      throw unreadablePayload(reason);
    });
    return typeof opened === 'string'
      ? Object.assign(holder, { [part]: opened })
      : Object.defineProperty(holder, part, { get: opened });
  }
}
