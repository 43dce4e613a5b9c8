// The server's public routes, with one token.

import { t } from "./words.js";

export class Refused extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

function broken(error) {
  throw error.name === "AbortError" ? error : new Refused(0, t("offline"));
}

export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(8))].map((n) => n.toString(16).padStart(2, "0")).join("");

export class Api {
  constructor(token, session) {
    this.token = token;
    // Relative, so that the page also works under a proxy's path.
    this.base = session ? `sessions/${encodeURIComponent(session)}/` : "";
  }

  in(session) {
    return new Api(this.token, session);
  }

  /** The response, if it is a success. A Blob is sent as it is, and anything else as JSON. */
  async request(method, path, body, query = {}, signal) {
    const given = Object.entries(query).filter(([, value]) => value != null);
    const search = given.length ? `?${new URLSearchParams(given)}` : "";
    const raw = body instanceof Blob;
    const response = await fetch(this.base + path + search, {
      method,
      signal,
      headers: {
        Authorization: `Bearer ${this.token}`,
        "Content-Type": raw ? "application/octet-stream" : "application/json",
      },
      body: raw ? body : body && JSON.stringify(body),
    }).catch(broken);
    if (response.ok) return response;
    const told = await response.json().catch(() => ({}));
    throw new Refused(response.status, told.message ?? `HTTP ${response.status}`);
  }

  async get(path, query) {
    return (await this.request("GET", path, undefined, query)).json();
  }

  async post(path, body = {}, query) {
    return (await this.request("POST", path, body, query)).json();
  }

  async put(path, body) {
    return (await this.request("PUT", path, body)).json();
  }

  /** Server-sent events, as they arrive. EventSource can send neither a token nor a body. */
  async *events(method, path, body, query, signal) {
    const response = await this.request(method, path, body, query, signal);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let pending = "";
    for (;;) {
      const { value, done } = await reader.read().catch(broken);
      if (done) return;
      const lines = (pending + value).split("\n");
      pending = lines.pop();
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
    }
  }
}
