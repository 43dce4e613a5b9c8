import type { Draft, GameEvent, Heard, Say, Start, State, Turn, Values } from "./types.js";
import { Wire } from "./wire.js";

export type * from "./types.js";
export { LazziError } from "./wire.js";

/** Give a browser a player's token. The game's belongs on your own server, or with a sidecar. */
export class Lazzi {
  readonly #wire: Wire;

  constructor(url: string, token: string) {
    this.#wire = new Wire(url, token);
  }

  /** Begin a session, or resume the one with this id. */
  async start(options: Start = {}): Promise<Session & { playerToken: string }> {
    const started = await this.#wire.json<{ id: string; token: string }>(
      "POST",
      "/sessions",
      withId(options),
    );
    return Object.assign(this.session(started.id), { playerToken: started.token });
  }

  /** One that exists already. */
  session(id: string): Session {
    return new Session(this.#wire, id);
  }
}

export class Session {
  readonly #wire: Wire;
  readonly #path: string;

  constructor(
    wire: Wire,
    readonly id: string,
  ) {
    this.#wire = wire;
    this.#path = `/sessions/${encodeURIComponent(id)}`;
  }

  turn(turn: Turn): AsyncIterable<GameEvent> {
    return this.#stream("turn", turn);
  }

  say(order: Say): AsyncIterable<GameEvent> {
    return this.#stream("say", order);
  }

  retell(options: { of?: string; id?: string } = {}): AsyncIterable<GameEvent> {
    return this.#stream("retell", options);
  }

  approach(npc: string): AsyncIterable<GameEvent> {
    return this.#stream("approach", { npc });
  }

  event(name: string, present?: string[]): AsyncIterable<GameEvent> {
    return this.#stream("event", { name, present });
  }

  draft(draft: Draft): Promise<void> {
    return this.#do("draft", draft);
  }

  cancel(id: string): Promise<void> {
    return this.#do("cancel", { id });
  }

  heard(dialogue: Heard): Promise<void> {
    return this.#do("heard", withId(dialogue));
  }

  set(values: Values): Promise<void> {
    return this.#do("set", withId(values));
  }

  undo(): Promise<void> {
    return this.#do("undo", withId({}));
  }

  pause(): Promise<void> {
    return this.#do("pause", {});
  }

  resume(): Promise<void> {
    return this.#do("resume", {});
  }

  state(): Promise<State> {
    return this.#wire.json("GET", `${this.#path}/state`);
  }

  async moves(npc: string): Promise<{ id: string; label: string }[]> {
    const path = `${this.#path}/moves?${new URLSearchParams({ npc })}`;
    return (await this.#wire.json<{ moves: { id: string; label: string }[] }>("GET", path)).moves;
  }

  /** The WAV of a turn's sentence. They count from 0, without the actions. */
  audio(id: string, sentence: number): Promise<Uint8Array<ArrayBuffer>> {
    const query = new URLSearchParams({ id, sentence: String(sentence) });
    return this.#wire.bytes("GET", `${this.#path}/audio?${query}`);
  }

  export(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#wire.bytes("GET", `${this.#path}/save`);
  }

  /** Make this session from an exported file, in place of whatever it held. */
  async import(file: Uint8Array): Promise<void> {
    await this.#wire.json("PUT", `${this.#path}/save?replace=true`, file);
  }

  async erase(): Promise<void> {
    await this.#wire.json("DELETE", this.#path);
  }

  async #do(command: string, body: object): Promise<void> {
    await this.#wire.json("POST", `${this.#path}/${command}`, body);
  }

  /** It is sent at once, whether or not anyone reads the events. */
  #stream(command: string, body: object): AsyncIterable<GameEvent> {
    const events = this.#wire.stream(`${this.#path}/${command}`, withId(body));
    const first = events.next();
    // A refusal waits for its reader. Unhandled meanwhile, it would end a Node process.
    first.catch(() => {});
    return (async function* () {
      try {
        const { done, value } = await first;
        if (!done) yield value;
        yield* events;
      } finally {
        await events.return(undefined);
      }
    })();
  }
}

function withId(body: object): object {
  // Not `randomUUID`, which a page served without TLS lacks.
  const made = crypto
    .getRandomValues(new BigUint64Array(2))
    .reduce((a, b) => a + b.toString(36), "");
  return { ...body, id: (body as { id?: string }).id ?? made };
}
