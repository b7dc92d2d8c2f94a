// Requests to the program that serves this page. Its `Desk` says what each takes and gives.

/** The program has been stopped, as when its terminal is closed. */
export class Stopped extends Error {
  constructor() {
    super("The editor has stopped. To go on, start it again, which opens a new page.");
  }
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function request(address, options) {
  const response = await fetch(address, options).catch(() => Promise.reject(new Stopped()));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {string} name */
export const get = (name) => request(name);

/**
 * @param {string} name
 * @param {Record<string, any>} values
 * @param {Blob} [file]
 */
export async function post(name, values, file) {
  if (!file) return request(name, { method: "POST", body: JSON.stringify(values) });
  // Sending a file that cannot be read fails just as if the program had stopped.
  const reader = file.stream().getReader();
  await reader.read().catch(() => {
    throw new Error(`${values.name} cannot be read. If it is a folder, drop the files in it.`);
  });
  reader.cancel();
  return request(`${name}?${new URLSearchParams(values)}`, { method: "POST", body: file });
}

/**
 * Gives a function that asks over a socket. Wait for each reply before asking again.
 * @param {string} name
 * @returns {(values: Record<string, any>) => Promise<any>}
 */
export function lineTo(name) {
  /** @type {WebSocket?} */
  let socket = null;
  return (values) =>
    new Promise((resolve, reject) => {
      const line = (socket ??= new WebSocket(new URL(name, location.href.replace("http", "ws"))));
      line.onopen = () => line.send(JSON.stringify(values));
      if (line.readyState === WebSocket.OPEN) line.send(JSON.stringify(values));
      line.onmessage = ({ data }) => {
        const reply = JSON.parse(data);
        if (reply.refusal) reject(new Error(reply.refusal));
        else resolve(reply);
      };
      line.onclose = () => {
        socket = null;
        reject(new Stopped());
      };
    });
}
