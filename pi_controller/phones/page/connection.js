// The socket to the table. It calls again by itself, and never keeps a move to send later.

import { token } from "./memory.js";

const RETRY_MS = 700;
// The server pings twice a second. A socket that lost its Wi-Fi says nothing at all.
const SILENT_MS = 3000;

export class Connection {
  /** @param {(message: Exclude<import("./types.js").ToPhone, {type: "Ping"}>) => void} show */
  constructor(show) {
    this.show = show;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.timer = 0;
    // A phone may be asleep for good, and the table should not wait to find that out.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.end() : this.call()));
    // Scanning a new code may only change this part of the address.
    window.addEventListener("hashchange", () => this.call());
  }

  call() {
    this.drop();
    const socket = (this.socket = new WebSocket(`ws://${location.host}/socket`));
    const code = location.hash.toLowerCase().replace(/[^a-z0-9]/g, "").slice(0, 32);
    socket.onopen = () => this.send({ type: "Hello", code, token: token() });
    socket.onmessage = (event) => this.hear(JSON.parse(event.data));
    socket.onclose = () => this.end();
    this.watchForSilence();
  }

  /** @param {import("./types.js").FromPhone} message */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** @param {import("./types.js").ToPhone} message */
  hear(message) {
    this.watchForSilence();
    if (message.type === "Ping") {
      this.send({ type: "Pong", number: message.number, at: performance.now() / 1000 });
    } else if (message.type === "Goodbye") {
      this.end(message.reason);
    } else {
      this.show(message);
    }
  }

  watchForSilence() {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.end(), SILENT_MS);
  }

  /** @param {import("./types.js").Goodbye["reason"]} reason */
  end(reason = "connecting") {
    this.drop();
    this.show({ type: "Goodbye", reason });
    if (!document.hidden && (reason === "connecting" || reason === "full")) {
      this.timer = window.setTimeout(() => this.call(), RETRY_MS);
    }
  }

  drop() {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
  }
}
