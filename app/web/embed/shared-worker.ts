// One worker for all elements of a page. Each is a client, with a request handler of its own there.

import type { PartName } from "../on-demand/parts.ts";
import type { Channel, OnFailure, OnResponse } from "../platform/worker-channel.ts";
import { WorkerChannel } from "../platform/worker-channel.ts";

/** A worker that is no module does not know its own address, so it is told those of the parts. */
export interface WorkerSetup {
  module: WebAssembly.Module;
  parts: Record<PartName, string>;
}

/** Without a request, it frees the client's handler. */
export interface ClientRequest {
  clientId: number;
  request?: Uint8Array;
}

interface Client {
  onResponse: OnResponse;
  onFailure: OnFailure;
  /** Whether the worker holds files for it. */
  hasState: boolean;
}

/** An idle worker stays this long, since an element may be about to take another's place. */
const IDLE_MS = 1000;

export class SharedWorkerChannel {
  readonly #channel: WorkerChannel<ClientRequest>;
  /** A worker with no time limit does layouts. It has no state, so it can be terminated. */
  readonly #isStateless: boolean;
  readonly #clients = new Map<number, Client>();
  #queue: ClientRequest[] = [];
  #running: ClientRequest | undefined;
  #lastId = 0;
  #idle: ReturnType<typeof setTimeout> | undefined;

  constructor(create: () => Worker, seconds?: number) {
    const [onResponse, onFailure] = [this.#responded.bind(this), this.#failed.bind(this)];
    this.#channel = new WorkerChannel(create, onResponse, onFailure, seconds);
    this.#isStateless = seconds === undefined;
  }

  open(onResponse: OnResponse, onFailure: OnFailure): Channel {
    let clientId = 0;
    return {
      send: (request) => {
        if (!this.#clients.has(clientId)) {
          clientId = ++this.#lastId;
          this.#clients.set(clientId, { onResponse, onFailure, hasState: false });
        }
        this.#queue.push({ clientId, request });
        this.#sendNext();
      },
      end: () => this.#disconnect(clientId),
    };
  }

  #disconnect(clientId: number): void {
    if (!this.#forget(clientId)) return;
    if (this.#isStateless && this.#running?.clientId === clientId) {
      this.#channel.end();
      this.#running = undefined;
    } else {
      this.#queue.push({ clientId });
    }
    this.#sendNext();
  }

  #forget(clientId: number): boolean {
    this.#queue = this.#queue.filter((queued) => queued.clientId !== clientId);
    return this.#clients.delete(clientId);
  }

  #sendNext(): void {
    clearTimeout(this.#idle);
    if (this.#clients.size === 0) this.#idle = setTimeout(() => this.#close(), IDLE_MS);
    if (this.#running) return;
    this.#running = this.#queue.shift();
    if (this.#running) this.#channel.send(this.#running);
  }

  #close(): void {
    this.#channel.end();
    this.#queue = [];
    this.#running = undefined;
  }

  #responded(response: Uint8Array): void {
    const client = this.#clients.get(this.#running?.clientId ?? 0);
    this.#running = undefined;
    this.#sendNext();
    if (!client) return;
    client.hasState = !this.#isStateless;
    client.onResponse(response);
  }

  #failed(cause: string): void {
    const failing = this.#running?.clientId;
    this.#running = undefined;
    this.#queue = this.#queue.filter(({ request }) => request);
    // The other clients hear first, so that they are served before the one whose request failed.
    const others = [...this.#clients].filter(
      ([clientId, it]) => it.hasState && clientId !== failing,
    );
    const affected = [
      ...others,
      ...[...this.#clients].filter(([clientId]) => clientId === failing),
    ];
    for (const [clientId] of affected) this.#forget(clientId);
    for (const [, client] of affected) client.onFailure(cause);
    this.#sendNext();
  }
}
