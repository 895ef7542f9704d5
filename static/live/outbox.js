// Actions wait here, in local storage, until the server has answered them. They are sent in order,
// and each has an id, so sending one again is always safe.

const KEY = "bunco.outbox";
const RETRY_MS = 1500;
const GIVE_UP_MS = 8000;

// Plain HTTP has no crypto.randomUUID.
const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (n) => n.toString(16).padStart(2, "0")).join("");

export const device = (localStorage["bunco.device"] ??= newId());

// Read afresh each time, since another tab may share it.
const read = () => JSON.parse(localStorage[KEY] ?? "[]");
const write = (entries) => (localStorage[KEY] = JSON.stringify(entries));

export class Outbox {
  stuck = false;
  signedOut = false;
  #sending = false;
  #retry;

  constructor(onAnswer, onChange) {
    Object.assign(this, { onAnswer, onChange });
  }

  waiting(base) {
    return read().filter((entry) => entry.base === base).map((entry) => entry.action);
  }

  add(base, action) {
    write([...read(), { base, action: { ...action, id: newId(), device } }]);
    this.flush();
  }

  async flush() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#retry);
    for (let entry; (entry = read()[0]); ) {
      const answer = await this.#post(entry).catch(() => null);
      // Only the app's own answer has a status. Anything else is tried again.
      this.stuck = !answer?.status;
      if (!this.stuck) {
        write(read().filter((other) => other.action.id !== entry.action.id));
        this.onAnswer(entry, answer);
      }
      this.onChange();
      if (this.stuck) break;
    }
    this.#sending = false;
    this.stuck &&= read().length > 0;
    if (this.stuck) this.#retry = setTimeout(() => this.flush(), RETRY_MS);
  }

  async #post({ base, action }) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), GIVE_UP_MS);
    const response = await fetch(`${base}act/`, {
      method: "POST",
      body: new URLSearchParams(Object.entries(action).filter(([, value]) => value != null)),
      headers: {
        Accept: "application/json",
        "X-CSRFToken": document.cookie.match(/\bcsrftoken=(\w+)/)?.[1],
      },
      signal: patience.signal,
    });
    this.signedOut = response.status === 401;
    return response.json();
  }
}
