// @ts-check
// Keeps one request waiting at the server, which answers it when this page's state changes.

/** A little more than the server's HOLD_SECONDS, in milliseconds. */
const HOLD = 26_000;
const [FIRST_PAUSE, LONGEST_PAUSE] = [500, 5000];

export class Feed {
  #url;
  #show;
  #version = document.querySelector("meta[name=version]")?.getAttribute("content");
  #stop = new AbortController();
  /** Those who wait for a state that is newer than their call. @type {(() => void)[]} */
  #askers = [];

  /** @param {string} url @param {(html: string) => Promise<void>} show */
  constructor(url, show) {
    [this.#url, this.#show] = [url, show];
  }

  /** Asks at once. It resolves when the page is up to date, however long that takes. */
  refresh() {
    this.#stop.abort();
    return new Promise((resolve) => this.#askers.push(() => resolve(undefined)));
  }

  /** One request at a time, or an older state could be shown over a newer one. */
  async run() {
    document.addEventListener("visibilitychange", () => this.refresh());
    addEventListener("online", () => this.refresh());
    addEventListener("pageshow", (event) => event.persisted && this.refresh());
    for (let failures = 0; ; ) {
      this.#stop = new AbortController();
      // A browser has few connections for a site, so a page that is out of sight holds none.
      if (document.hidden) {
        await this.#pause(HOLD);
        continue;
      }
      try {
        const pause = await this.#ask(!failures && !this.#askers.length);
        failures = 0;
        byId("offline").hidden = true;
        if (pause) await this.#pause(1000 * pause);
      } catch (error) {
        if (this.#stop.signal.aborted && this.#stop.signal.reason?.name !== "TimeoutError")
          continue;
        // Signed out in a club that is not public. The page itself leads to the sign-in.
        if (error instanceof RequestFailed && error.status === 401) return location.reload();
        byId("offline").hidden = ++failures < 2;
        this.#stop = new AbortController();
        await this.#pause(Math.min(FIRST_PAUSE * failures, LONGEST_PAUSE) * (0.5 + Math.random()));
      }
    }
  }

  /** @param {boolean} hold @returns {Promise<number | undefined>} Seconds until the next request. */
  async #ask(hold) {
    const answered = this.#askers.length;
    const options = { stop: this.#stop, extraWait: hold ? HOLD : 0 };
    const { version, html, pause } = await post(
      this.#url,
      { version: this.#version, hold },
      options,
    );
    if (html) await this.#show(html);
    this.#version = version;
    for (const resume of this.#askers.splice(0, answered)) resume();
    return pause;
  }

  /** `refresh` cuts it short. @param {number} milliseconds */
  #pause(milliseconds) {
    return new Promise((resume) => {
      if (this.#stop.signal.aborted) resume(undefined);
      this.#stop.signal.onabort = resume;
      setTimeout(resume, milliseconds);
    });
  }
}
