// The night as this device knows it: the server's state, kept current by a stream, and the actions
// that this device has made and the server's state does not show yet.
import { serverTime, setClock } from "./clock.js";
import { Outbox } from "./outbox.js";

// The server speaks every 10 seconds, even when nothing has happened.
const SILENCE_MS = 25000;
const RETRY_MS = 1500;
// What a screen shows may be old, so it owns up if the first word takes longer than this.
const FIRST_WORD_MS = 3000;

export class Night extends EventTarget {
  online = true;
  heardFromServer = false;
  #stream;
  #timer;
  #doubt;
  // Patches that arrived ahead of an earlier one, by version.
  #early = new Map();
  // Actions that the server has taken, until the state catches up with them.
  #taken = [];

  constructor(base, state = { version: 0 }) {
    super();
    Object.assign(this, { base, state });
    this.outbox = new Outbox((entry, answer) => this.#answered(entry, answer), () => this.#tell());
    // A browser allows six connections to a host, so a page out of sight gives its own up.
    const wake = () => {
      if (document.hidden) return this.#close();
      this.#open();
      this.#doubt = setTimeout(() => ((this.online = false), this.#tell()), FIRST_WORD_MS);
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("online", wake);
    addEventListener("offline", () => this.#lost());
    addEventListener("pagehide", () => this.#close());
    wake();
  }

  get pending() {
    const taken = this.#taken.map((item) => item.action);
    return [...taken, ...this.outbox.waiting(this.base)];
  }

  get inTouch() {
    return this.online && !this.outbox.isStuck(this.base);
  }

  send(type, table, fields = {}) {
    this.outbox.add(this.base, { type, seating: table.seating, at: serverTime(), ...fields });
    this.#tell();
  }

  // For a state that this device saved before it was reloaded.
  offer(state) {
    if (state.version > this.state.version) this.#apply(state);
    this.#tell();
  }

  #open() {
    this.#close();
    let first = true;
    this.#stream = new EventSource(`${this.base}stream/`);
    this.#stream.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      if (update.renew) return this.#open();
      if (update.now) setClock(update.now, first);
      // After a restore from backup, the server's version may be lower than ours.
      if (first) this.state = update;
      first = false;
      clearTimeout(this.#doubt);
      this.online = this.heardFromServer = true;
      this.#expect(SILENCE_MS);
      if (update.version) this.#apply(update);
      this.#tell();
    };
    // EventSource gives up for good after an error status, so we do the retrying.
    this.#stream.onerror = () => this.#lost();
    this.#expect(SILENCE_MS);
    this.outbox.flush();
  }

  #expect(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), wait);
  }

  #close() {
    clearTimeout(this.#doubt);
    clearTimeout(this.#timer);
    this.#stream?.close();
  }

  #lost() {
    this.#close();
    this.online = false;
    this.#timer = setTimeout(() => this.#open(), RETRY_MS);
    this.#tell();
  }

  #apply(update) {
    if (update.patch) this.#early.set(update.version, update.patch);
    else if (update.version >= this.state.version) this.state = update;
    for (let patch; (patch = this.#early.get(this.state.version + 1)); ) {
      const { play, version } = this.state;
      this.state = { ...this.state, ...patch, play: { ...play, ...patch.play }, version: version + 1 };
    }
    const { version } = this.state;
    for (const old of this.#early.keys()) if (old <= version) this.#early.delete(old);
    this.#taken = this.#taken.filter((item) => item.version > version);
    if (this.#early.size) setTimeout(() => this.#early.size && this.online && this.#open(), RETRY_MS);
  }

  #answered({ base, action }, answer) {
    if (base === this.base && answer.update) {
      if (!answer.message) this.#taken.push({ action, version: answer.update.version });
      this.#apply(answer.update);
    }
    if (answer.message) this.dispatchEvent(new CustomEvent("answer", { detail: { action, answer } }));
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}
