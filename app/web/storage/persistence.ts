// Whether the browser has promised to keep the storage. It may clear any other to make room.

export class Persistence {
  /** `undefined` until the browser has said. */
  isGranted: boolean | undefined;
  #wasAsked = false;

  async check(): Promise<void> {
    // A page on plain HTTP has no `navigator.storage`.
    this.isGranted = (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
  }

  /** Once for each page, since Firefox puts the question to the user. */
  async request(): Promise<void> {
    if (this.#wasAsked || this.isGranted) return;
    this.#wasAsked = true;
    this.isGranted = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
  }
}
