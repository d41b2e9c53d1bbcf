// The page's end of a worker: starts it on demand, waits until it is ready, reports its failure.

/** A worker that answers one request at a time. */
export interface Channel {
  /** Starts the worker if none is running. */
  send(request: Uint8Array): void;
  /** Ends the worker. Nothing more is heard of it. */
  end(): void;
}

export type OnResponse<Response = Uint8Array> = (response: Response) => void;
export type OnFailure = (cause: string) => void;

export type WorkerMessage<Response> = "ready" | { response: Response } | { failure: string };

export class WorkerChannel<Request = Uint8Array, Response = Uint8Array> {
  readonly #create: () => Worker;
  readonly #onResponse: OnResponse<Response>;
  readonly #onFailure: OnFailure;
  readonly #seconds: number | undefined;
  #worker: Worker | undefined;
  #isReady = false;
  #waiting: Request | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    create: () => Worker,
    onResponse: OnResponse<Response>,
    onFailure: OnFailure,
    seconds: number | undefined,
  ) {
    this.#create = create;
    this.#onResponse = onResponse;
    this.#onFailure = onFailure;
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
      queueMicrotask(() => this.#fail(`it could not be started (${error})`));
      return;
    }
    this.#worker = worker;
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage<Response>>) => {
      if (worker === this.#worker) this.#receive(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      // A script that cannot be fetched gives an event with no message.
      if (worker === this.#worker) this.#fail(event.message || "it could not be loaded");
    };
  }

  #receive(message: WorkerMessage<Response>): void {
    if (message === "ready") {
      this.#isReady = true;
      this.#flush();
    } else if ("response" in message) {
      clearTimeout(this.#timer);
      this.#onResponse(message.response);
    } else {
      this.#fail(message.failure);
    }
  }

  #flush(): void {
    const request = this.#waiting;
    if (!this.#isReady || !request) return;
    this.#waiting = undefined;
    this.#worker?.postMessage(request);
    const seconds = this.#seconds;
    if (seconds)
      this.#timer = setTimeout(() => this.#fail(`it took over ${seconds} seconds`), seconds * 1000);
  }

  #fail(cause: string): void {
    this.end();
    this.#onFailure(cause);
  }
}
