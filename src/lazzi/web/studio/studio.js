// The studio: one tab for each thing that an author wants to see or change.

import { h, put, tabs } from "../dom.js";
import { t } from "../words.js";
import { board } from "./board.js";
import { duel } from "./duel.js";
import { editor } from "./editor.js";
import { items } from "./items.js";
import { costs, reviews } from "./lists.js";
import { tests } from "./tests.js";
import { why } from "./why.js";
import "./words.js";

export class Studio {
  constructor(app) {
    this.app = app;
    this.api = app.owner;
    this.game = app.owner.in(app.session);
    const { campaign } = app.about;
    this.panels = { ...(!campaign && { duel }), why, board, editor, tests, reviews, ...(campaign && { items }), costs };
  }

  async open(main) {
    const asked = location.hash.split("/")[1];
    const first = Object.hasOwn(this.panels, asked) ? asked : Object.keys(this.panels)[0];
    const labels = Object.fromEntries(Object.keys(this.panels).map((key) => [key, t(key)]));
    this.body = h("div.bench", { role: "tabpanel", tabindex: 0 });
    put(main, h("div.studio", null, tabs(labels, first, (key) => this.show(key), t("studio")), this.body));
    await this.show(first);
  }

  async show(key) {
    this.close();
    const { signal } = (this.leaving = new AbortController());
    history.replaceState(null, "", `#studio/${key}`);
    this.body.setAttribute("aria-label", t(key));
    const content = await this.panels[key](this, signal);
    if (!signal.aborted) put(this.body, content);
  }

  close() {
    this.leaving?.abort();
  }
}
