// The play view: who is here, the story, and what the player can do next.

import { newId } from "./api.js";
import { art } from "./art.js";
import { Composer } from "./composer.js";
import { button, dialog, field, h, put, toast } from "./dom.js";
import { makeHero } from "./hero.js";
import { Log } from "./log.js";
import { Portraits } from "./portraits.js";
import { Sheet } from "./sheet.js";
import { Voice } from "./voice.js";
import { t } from "./words.js";

export const MASTER = "master";
const RETRIES = 5;
// No answer, too many requests, or a proxy with no server behind it. A turn waits these out.
const AWAY = [0, 429, 502, 504];

export class Play {
  constructor(app) {
    this.app = app;
    this.api = app.player;
    this.about = app.about;
    // Survives a reload: who is being spoken to, what is typed, and the turn under way.
    this.key = `play ${app.session}`;
    this.kept = JSON.parse(localStorage[this.key] ?? "{}");
    this.portraits = new Portraits(this.api);
    this.voice = new Voice(this.api, app.about.voice);
    this.log = new Log(this);
    this.sheet = new Sheet(this);
    this.composer = new Composer(this);
    this.cast = h("nav.cast", { "aria-label": t("here") });
    this.banner = h("div.banner");
    this.asked = 0;
    // The names of items that the player has held.
    this.items = {};
  }

  async open(main) {
    const stage = h("section.stage", { "aria-label": t("story") }, this.banner, this.log.element, this.composer.element);
    this.root = h("div.play", null, this.cast, stage, this.sheet.element);
    const { pending } = this.kept;
    await this.refresh(this.log.load(pending?.body.id));
    if (this.closed) return;
    put(main, this.root);
    this.log.follow();
    this.composer.focus();
    const campaign = this.state.campaign;
    if (pending) await this.send(pending.do, pending.body, pending.label);
    else if (campaign?.unmade && !this.kept.offered) this.makeHero();
    else if (!campaign) await this.approach();
  }

  close() {
    this.closed = true;
    this.voice.hush();
    this.portraits.close();
  }

  keep(fields) {
    Object.assign(this.kept, fields);
    if (!this.closed) localStorage[this.key] = JSON.stringify(this.kept);
  }

  /** Those whom the player can turn to, by id. */
  get company() {
    const { characters, scenes, scene_names } = this.about;
    const away = new Set(this.state?.campaign?.people.filter((p) => !p.here).map((p) => p.id));
    const here = Object.entries(characters).filter(([id]) => !away.has(id));
    return new Map([...here, ...scenes.map((id) => [id, scene_names[id]])]);
  }

  get npc() {
    return this.company.has(this.kept.npc) ? this.kept.npc : this.company.keys().next().value;
  }

  get narrated() {
    return Boolean(this.state.campaign) && this.npc === MASTER;
  }

  /** Show the game as it now stands. Of several refreshes at once, the last counts. */
  async refresh(meanwhile) {
    const number = ++this.asked;
    const [state, about] = await Promise.all([this.api.get("state"), this.api.get("world"), meanwhile]);
    Object.assign(this.items, about.items);
    if (number !== this.asked) return;
    Object.assign(this, { state, about });
    const { moves } = await this.api.get("moves", { npc: this.npc });
    if (number !== this.asked || this.closed) return;
    this.moves = moves;
    this.drawCast();
    this.drawBanner();
    this.composer.draw();
    await this.sheet.draw();
  }

  drawCast() {
    const focused = this.cast.contains(document.activeElement);
    const each = ([id, name]) =>
      button(
        [this.portraits.of(id in this.about.characters && id), h("span", null, h("b", null, name), h("small", null, this.about.places[id]))],
        () => this.turnTo(id),
        ".person",
        { "aria-pressed": String(id === this.npc) },
      );
    put(this.cast, [...this.company].map(each));
    if (focused) this.cast.querySelector("[aria-pressed=true]").focus();
  }

  drawBanner() {
    const { campaign } = this.state;
    const place = campaign?.map.find((each) => each.id === campaign.at);
    const name = place?.name ?? this.about.places[this.npc] ?? this.about.title;
    const told = this.log.scene;
    const keys = {
      terrain: place ? place.terrain || told.terrain || "plain" : "town",
      time: campaign?.time ?? "night",
      mood: told.mood ?? "calm",
    };
    const when = campaign && `${t("dayNumber", campaign.day)} · ${t(campaign.time)}`;
    const shown = JSON.stringify([name, keys, when]);
    if (shown === this.shown) return;
    this.shown = shown;
    const toggle = button(t("sheet"), () => this.sheet.toggle(true), ".toggle");
    put(this.banner, art(name, keys), h("div.caption", null, h("h2", null, name), h("span", null, when)), toggle);
  }

  async turnTo(npc) {
    this.keep({ npc });
    await this.refresh();
    if (!this.narrated) await this.approach();
  }

  approach() {
    return this.stream("approach", { id: newId(), npc: this.npc });
  }

  /** Play a turn. Until it is done it is kept, and sending it again never plays it twice. */
  async send(command, body, label) {
    if (this.busy) return;
    body = { id: newId(), ...body };
    this.busy = body.id;
    // The die must be the one that was promised before the turn was first sent.
    const promised = this.kept.pending?.body.id === body.id ? this.kept.pending.promised : this.state.campaign?.next_roll;
    this.keep({ pending: { do: command, body, label, promised } });
    this.voice.hush();
    this.composer.draw();
    const entry = this.log.begin(command, body, label);
    try {
      await this.stream(command, body, entry);
      this.keep({ pending: null });
    } catch (error) {
      entry.abandon();
      // Only a refusal of the turn itself, and not of the token, shows that it was not played.
      if (error.status >= 400 && error.status < 500 && error.status !== 401) {
        this.keep({ pending: null });
        this.composer.restore(body.text);
      }
      if (!this.closed) toast(error.message);
    }
    this.busy = null;
    // If the server is gone, the buttons must still come back.
    await this.refresh().catch((error) => {
      this.composer.draw();
      throw error;
    });
  }

  async stream(command, body, entry) {
    const entries = new Map(entry ? [[body.id, entry]] : []);
    for (let tries = 0, seen = 0; ; tries++) {
      try {
        let count = 0;
        for await (const event of this.api.events("POST", command, body)) {
          if (event.type === "error") throw Object.assign(new Error(event.message), { status: 503 });
          if (++count <= seen || event.type === "ok" || this.closed) continue;
          seen = count;
          if (!entries.has(event.id)) entries.set(event.id, this.log.begin("bark", { id: event.id }));
          await entries.get(event.id).take(event, true);
        }
        return;
      } catch (error) {
        const waits = entry && AWAY.includes(error.status);
        if (this.closed || !(waits || ([0, 503].includes(error.status) && tries < RETRIES))) throw error;
        if (tries === RETRIES) toast(error.message);
        await new Promise((wake) => setTimeout(wake, 500 * 2 ** Math.min(tries, 3)));
      }
    }
  }

  act(move, text, label) {
    return this.send("turn", { npc: this.npc, move, text }, label);
  }

  retell() {
    return this.send("retell", { of: this.log.last.id });
  }

  async undo() {
    await this.app.owner.in(this.app.session).post("undo", { id: newId() });
    await this.refresh(this.log.load());
  }

  branch() {
    const name = h("input", { name: "name", required: true, value: `${this.app.session.slice(0, 40)}-${newId().slice(0, 4)}` });
    const copy = async (form) => {
      await this.app.owner.in(this.app.session).post("branch", form);
      await this.app.switchTo(form.name);
    };
    dialog(t("branch"), field(t("name"), name, t("branchHint")), copy, t("branch"));
  }

  makeHero() {
    this.keep({ offered: true });
    makeHero(this, async () => {
      await this.refresh();
      if (!this.about.intro) this.act("continue", "", t("begin"));
    });
  }
}
