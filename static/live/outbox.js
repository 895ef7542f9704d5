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
  // Each way in, such as a QR code, has its own line, so one that is stuck holds up no other.
  #sending = new Set();
  #stuck = new Set();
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

  isStuck(base) {
    return this.#stuck.has(base) && this.waiting(base).length > 0;
  }

  flush() {
    for (const { base } of read()) if (!this.#sending.has(base)) this.#send(base);
  }

  async #send(base) {
    this.#sending.add(base);
    for (let action; (action = this.waiting(base)[0]); this.onChange()) {
      const answer = await this.#post({ base, action }).catch(() => null);
      // Only the app's own answer has a status. Anything else is tried again.
      if (!answer?.status) {
        this.#stuck.add(base);
        clearTimeout(this.#retry);
        this.#retry = setTimeout(() => this.flush(), RETRY_MS);
        break;
      }
      this.#stuck.delete(base);
      write(read().filter((entry) => entry.action.id !== action.id));
      this.onAnswer({ base, action }, answer);
    }
    this.#sending.delete(base);
    this.onChange();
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
    return response.json();
  }
}
