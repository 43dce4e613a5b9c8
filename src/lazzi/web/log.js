// The story so far. Old turns are fetched as the player scrolls back, and only so many are kept.

import { Die } from "./die.js";
import { button, guarded, h, put } from "./dom.js";
import { t } from "./words.js";

const PAGE = 40;
const MOST_KEPT = 200;

export class Log {
  constructor(play) {
    this.play = play;
    this.scene = {};
    this.turns = h("div.turns", { role: "log", "aria-label": t("story") });
    this.head = h("div.head");
    const onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = this.element;
      this.following = scrollHeight - scrollTop - clientHeight < 80;
      if (scrollTop < 400) return this.earlier();
    };
    this.element = h("div.log", { tabindex: 0, role: "region", "aria-label": t("log"), onscroll }, this.head, this.turns);
    // The buttons below grow and shrink.
    new ResizeObserver(() => this.following && this.follow()).observe(this.element);
  }

  /** The last page. The turn `except` is about to be sent again. */
  async load(except) {
    const page = await this.play.api.get("log", { limit: PAGE });
    this.last = null;
    put(this.turns, this.entries(page, except));
    this.startAt(page.start);
    this.follow();
    // A crash may have cut it short.
    const last = page.turns.at(-1);
    if (last && !last.done && last.id !== except) this.finish(last).catch(() => null);
  }

  async finish(turn) {
    const entry = this.last;
    let count = 0;
    for await (const event of this.play.api.events("GET", "stream", undefined, { id: turn.id })) {
      if (++count > turn.events.length && event.id === turn.id) await entry.take(event, true);
    }
    this.play.composer.draw();
  }

  async earlier() {
    if (!this.start || this.fetching) return;
    this.fetching = true;
    try {
      const page = await this.play.api.get("log", { before: this.start, limit: PAGE });
      const { last, scene, element } = this;
      const below = element.scrollHeight - element.scrollTop;
      this.turns.prepend(...this.entries(page));
      Object.assign(this, { last, scene });
      this.startAt(page.start);
      element.scrollTop = element.scrollHeight - below;
    } finally {
      this.fetching = false;
    }
  }

  entries({ turns, items }, except) {
    Object.assign(this.play.items, items);
    return turns.filter(({ id }) => id !== except).map((turn) => {
      const entry = new Entry(this, turn.id, turn.text, turn.label);
      for (const event of turn.events) entry.take(event, false);
      return entry.element;
    });
  }

  startAt(start) {
    this.start = start;
    const intro = this.play.about.intro;
    put(this.head, start ? button(t("earlier"), () => this.earlier(), ".quiet") : intro && h("p.intro", null, intro));
  }

  begin(command, body, label) {
    if (command === "retell" && this.last?.id === body.of) return this.last.again();
    const entry = new Entry(this, body.id, body.text, label);
    this.turns.append(entry.element);
    if (command !== "bark") this.follow();
    return entry;
  }

  /** Between turns, let go of what has scrolled far away. */
  trim() {
    if (this.following && !this.play.busy && this.turns.children.length > MOST_KEPT) return this.load();
  }

  follow() {
    this.following = true;
    this.element.scrollTop = this.element.scrollHeight;
  }
}

class Entry {
  constructor(log, id, text, label) {
    Object.assign(this, { log, id, play: log.play });
    const typed = (text || label) && h("p.typed", null, label && h("b", null, label), label && text && " ", text);
    this.words = h("p.words.waiting");
    this.result = h("ul.deeds");
    this.reply = h("div.reply", null, this.words);
    this.element = h("article.turn", null, typed, this.reply);
  }

  /** A `live` event is animated and voiced. The rest are drawn at once, before this returns. */
  take(event, live) {
    const done = this[event.type]?.(event, live);
    if (live && this.log.following) this.log.follow();
    return done;
  }

  again() {
    this.earlier = [...this.words.childNodes];
    put(this.words).classList.add("waiting");
    return this;
  }

  abandon() {
    if (this.earlier) put(this.words, this.earlier).classList.remove("waiting");
    else this.element.remove();
  }

  check(event) {
    this.die = new Die(event.check, this.play.about.stats);
    this.reply.before(this.die.element);
  }

  verdict(event, live) {
    this.spoken = 0;
    if (this.earlier) return;
    const { characters, campaign } = this.play.about;
    this.npc = event.npc;
    if (!event.bark) this.log.last = this;
    if (event.deeds?.some((deed) => deed.kind === "travel")) this.log.scene = {};
    const speaks = !(campaign && event.npc === "master");
    const name = speaks && h("b.name", null, characters[event.npc] ?? event.npc);
    put(this.reply, speaks && this.play.portraits.of(event.npc in characters && event.npc), h("div", null, name, this.words));
    this.reply.classList.add(speaks ? "speech" : "narration");
    const show = () => {
      const chips = this.deeds(event).map(([text, sign]) => h(`li.${sign > 0 ? "up" : sign < 0 ? "down" : "even"}`, null, text));
      if (chips.length) this.words.after(put(this.result, chips));
    };
    if (event.roll && !this.die) this.check({ check: { bonus: event.roll.total - event.roll.die } });
    if (!live) return this.die?.show(event), show();
    // The sheet waits for the die. The words wait for neither the sheet nor the names of new items.
    const apply = guarded(async () => {
      if (event.changes.length) await this.play.refresh();
      show();
      if (this.log.following) this.log.follow();
    });
    if (!event.roll) return void apply();
    return this.die.roll(event, !event.bark && this.play.kept.pending?.promised).then(() => void apply());
  }

  deeds({ deeds, changes }) {
    const signed = (amount, name) => [`${amount > 0 ? "+" : "−"}${Math.abs(amount)} ${name}`, amount];
    if (!deeds) {
      const names = { ...this.play.items, gold: this.play.about.currency };
      const given = changes.filter((change) => change.give);
      const learnt = changes.some((change) => change.learn) ? [[t("learnt"), 0]] : [];
      return [...given.map((c) => signed(c.to === "player" ? c.amount : -c.amount, names[c.give] ?? c.give)), ...learnt];
    }
    const sign = { wound: -1, cure: 1, kill: -1 };
    return deeds
      .filter((deed) => deed.kind !== "news")
      .map(({ kind, name, amount }) =>
        amount ? signed(amount, kind === "max" ? t("max", name) : name) : [t(kind, name), sign[kind] ?? 0],
      );
  }

  sentence(event, live) {
    this.add(h(live ? "span.fresh" : "span", { "data-source": event.source }, event.text));
    if (live) this.play.voice.say(event.id, this.spoken++);
  }

  action(event) {
    this.add(h("em", null, event.text));
  }

  add(segment) {
    this.words.append(segment, this.play.about.locale.startsWith("zh") ? "" : " ");
  }

  scene(event) {
    this.actions = event.actions;
    this.log.scene = { ...this.log.scene, ...event.scene };
  }

  suggest(event) {
    this.suggested = event.offered && event.move;
  }

  done() {
    this.words.classList.remove("waiting");
  }
}
