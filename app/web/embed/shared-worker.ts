// One worker for all elements of a page. Each has a line to it, and an engine of its own there.

import type { Channel, OnAnswer, OnDeath } from "../host/host.ts";
import { WorkerChannel } from "../platform/worker-channel.ts";

/** Without a request, it frees the engine. */
export interface Order {
  engine: number;
  request?: Uint8Array;
}

interface Line {
  onAnswer: OnAnswer;
  onDeath: OnDeath;
  /** Whether the worker holds files for it. */
  isKnown: boolean;
}

/** An idle worker stays this long, since an element may be about to take another's place. */
const LINGER_MS = 1000;

export class Switchboard {
  readonly #channel: WorkerChannel<Order>;
  /** A worker with no time limit does layouts. It keeps nothing that matters, and can be ended. */
  readonly #isDispensable: boolean;
  readonly #lines = new Map<number, Line>();
  #queue: Order[] = [];
  #running: Order | undefined;
  #engines = 0;
  #idle: number | undefined;

  constructor(create: () => Worker, seconds?: number) {
    const [onAnswer, onDeath] = [this.#answered.bind(this), this.#died.bind(this)];
    this.#channel = new WorkerChannel(create, onAnswer, onDeath, seconds);
    this.#isDispensable = seconds === undefined;
  }

  open(onAnswer: OnAnswer, onDeath: OnDeath): Channel {
    let engine = 0;
    return {
      send: (request) => {
        if (!this.#lines.has(engine)) {
          engine = ++this.#engines;
          this.#lines.set(engine, { onAnswer, onDeath, isKnown: false });
        }
        this.#queue.push({ engine, request });
        this.#proceed();
      },
      end: () => this.#hangUp(engine),
    };
  }

  #hangUp(engine: number): void {
    if (!this.#forget(engine)) return;
    if (this.#isDispensable && this.#running?.engine === engine) {
      this.#channel.end();
      this.#running = undefined;
    } else {
      this.#queue.push({ engine });
    }
    this.#proceed();
  }

  #forget(engine: number): boolean {
    this.#queue = this.#queue.filter((order) => order.engine !== engine);
    return this.#lines.delete(engine);
  }

  #proceed(): void {
    clearTimeout(this.#idle);
    if (this.#lines.size === 0) this.#idle = setTimeout(() => this.#close(), LINGER_MS);
    if (this.#running) return;
    this.#running = this.#queue.shift();
    if (this.#running) this.#channel.send(this.#running);
  }

  #close(): void {
    this.#channel.end();
    this.#queue = [];
    this.#running = undefined;
  }

  #answered(answer: Uint8Array): void {
    const line = this.#lines.get(this.#running?.engine ?? 0);
    this.#running = undefined;
    this.#proceed();
    if (!line) return;
    line.isKnown = !this.#isDispensable;
    line.onAnswer(answer);
  }

  #died(cause: string): void {
    const culprit = this.#running?.engine;
    this.#running = undefined;
    this.#queue = this.#queue.filter(({ request }) => request);
    // The bystanders hear first, so that they are served again before the culprit is.
    const bystanders = [...this.#lines].filter(([engine, it]) => it.isKnown && engine !== culprit);
    const struck = [...bystanders, ...[...this.#lines].filter(([engine]) => engine === culprit)];
    for (const [engine] of struck) this.#forget(engine);
    for (const [, line] of struck) line.onDeath(cause);
    this.#proceed();
  }
}
