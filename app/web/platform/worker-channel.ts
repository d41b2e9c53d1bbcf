// The page's end of a worker: starts it on demand, waits until it is ready, reports its death.

import type { OnAnswer, OnDeath } from "../host/host.ts";

export type WorkerMessage = "ready" | { answer: Uint8Array } | { death: string };

export class WorkerChannel<Request = Uint8Array> {
  readonly #create: () => Worker;
  readonly #onAnswer: OnAnswer;
  readonly #onDeath: OnDeath;
  readonly #seconds: number | undefined;
  #worker: Worker | undefined;
  #isReady = false;
  #waiting: Request | undefined;
  #timer: number | undefined;

  constructor(
    create: () => Worker,
    onAnswer: OnAnswer,
    onDeath: OnDeath,
    seconds: number | undefined,
  ) {
    this.#create = create;
    this.#onAnswer = onAnswer;
    this.#onDeath = onDeath;
    this.#seconds = seconds;
  }

  send(request: Request): void {
    this.#waiting = request;
    if (this.#worker) this.#flush();
    else this.#start();
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiting = undefined;
    this.#isReady = false;
  }

  #start(): void {
    let worker: Worker;
    try {
      worker = this.#create();
    } catch (error) {
      queueMicrotask(() => this.#die(`it could not be started (${error})`));
      return;
    }
    this.#worker = worker;
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (worker === this.#worker) this.#receive(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      // A script that cannot be fetched gives an event with no message.
      if (worker === this.#worker) this.#die(event.message || "it could not be loaded");
    };
  }

  #receive(message: WorkerMessage): void {
    if (message === "ready") {
      this.#isReady = true;
      this.#flush();
    } else if ("answer" in message) {
      clearTimeout(this.#timer);
      this.#onAnswer(message.answer);
    } else {
      this.#die(message.death);
    }
  }

  #flush(): void {
    const request = this.#waiting;
    if (!this.#isReady || !request) return;
    this.#waiting = undefined;
    this.#worker?.postMessage(request);
    const seconds = this.#seconds;
    if (seconds)
      this.#timer = setTimeout(() => this.#die(`it took over ${seconds} seconds`), seconds * 1000);
  }

  #die(cause: string): void {
    this.end();
    this.#onDeath(cause);
  }
}
