/** Requests and streams. Every command has an id, so sending one again is always safe. */

import { createParser } from "eventsource-parser";
import type { GameEvent } from "./types.js";

const PAUSES_MS = [100, 400, 1500, 4000];
const SILENCE_MS = 60_000;

export class LazziError extends Error {
  /** `status` is HTTP's, or 0 if the server could not be reached. */
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
    this.name = "LazziError";
  }
}

export class Wire {
  readonly #url: string;
  readonly #token: string;

  constructor(url: string, token: string) {
    this.#url = url.replace(/\/$/, "");
    this.#token = token;
  }

  async bytes(method: string, path: string, body?: object): Promise<Uint8Array<ArrayBuffer>> {
    for (let attempt = 0; ; attempt++) {
      try {
        const response = await this.#send(method, path, body, AbortSignal.timeout(SILENCE_MS));
        return new Uint8Array(await response.arrayBuffer());
      } catch (error) {
        await pauseOrThrow(error, attempt);
      }
    }
  }

  async json<T>(method: string, path: string, body?: object): Promise<T> {
    return JSON.parse(new TextDecoder().decode(await this.bytes(method, path, body)));
  }

  /** Each event once, however often the connection drops. */
  async *stream(path: string, body: object): AsyncGenerator<GameEvent> {
    const unfinished = new Set<string>();
    let last = "";
    for (let attempt = 0; ; attempt++) {
      try {
        for await (const { id, data } of this.#frames(path, body, last)) {
          const event = JSON.parse(data);
          if (event.type === "error") throw new LazziError(event.message, 503);
          last = id ?? last;
          for (const bark of event.barks ?? []) unfinished.add(bark);
          if (event.type === "verdict") unfinished.add(event.id);
          if (event.type === "done") unfinished.delete(event.id);
          yield event;
        }
        if (last && !unfinished.size) return;
        throw new LazziError("The stream ended early.", 0);
      } catch (error) {
        if (last && !unfinished.size) return;
        await pauseOrThrow(error, attempt);
      }
    }
  }

  async *#frames(path: string, body: object, last: string) {
    const stop = new AbortController();
    const frames: { id?: string; data: string }[] = [];
    const parser = createParser({ onEvent: (frame) => frames.push(frame) });
    const patiently = <T>(waiting: Promise<T>) => {
      const timer = setTimeout(() => stop.abort(), SILENCE_MS);
      return waiting.finally(() => clearTimeout(timer));
    };
    try {
      const response = await patiently(this.#send("POST", path, body, stop.signal, last));
      const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
      for (let read; !(read = await patiently(reader.read())).done;) {
        parser.feed(read.value);
        yield* frames.splice(0);
      }
    } finally {
      stop.abort();
    }
  }

  async #send(
    method: string,
    path: string,
    body: object | undefined,
    signal: AbortSignal,
    last = "",
  ) {
    const response = await fetch(this.#url + path, {
      method,
      signal,
      headers: {
        Authorization: `Bearer ${this.#token}`,
        "Content-Type": "application/json",
        ...(last && { "Last-Event-ID": last }),
      },
      body: body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body),
    });
    if (response.ok) return response;
    // A proxy's error page is not JSON.
    const answer = await response.json().catch(() => ({}));
    throw new LazziError(
      answer.message ?? `The server answered ${response.status}.`,
      response.status,
    );
  }
}

async function pauseOrThrow(cause: unknown, attempt: number): Promise<void> {
  const error =
    cause instanceof LazziError
      ? cause
      : new LazziError(`The server cannot be reached: ${cause}`, 0);
  if (attempt >= PAUSES_MS.length || ![0, 502, 503, 504].includes(error.status)) throw error;
  await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[attempt] * (0.5 + Math.random())));
}
