// What the player can do next: moves, quick actions, and their own words.

import { button, dialog, field, h, put } from "./dom.js";
import { t } from "./words.js";

const LONGEST = 4000;

export class Composer {
  constructor(play) {
    this.play = play;
    this.input = h("textarea", {
      rows: 1,
      value: play.kept.typed ?? "",
      enterkeyhint: "send",
      oninput: () => this.typed(),
      onkeydown: (event) => {
        if (event.key === "Escape" && play.busy) return this.stop();
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        return this.say("talk");
      },
    });
    this.count = h("output.count");
    this.submit = h("button.primary");
    this.moves = h("div.moves", { role: "group", "aria-label": t("moves") });
    this.tools = h("div.tools");
    const onsubmit = (event) => (event.preventDefault(), play.busy ? this.stop() : this.say("talk"));
    const form = h("form", { onsubmit }, this.input, this.submit);
    this.element = h("div.composer", null, this.moves, form, h("div.under", null, this.tools, this.count));
  }

  get limit() {
    return this.play.state.campaign?.text_limit ?? LONGEST;
  }

  /** In characters as the server counts them, not in UTF-16 units. */
  get length() {
    return [...this.input.value.trim()].length;
  }

  focus() {
    // On a phone that would raise the keyboard over the story.
    if (matchMedia("(hover: hover)").matches) this.input.focus();
  }

  draw() {
    const { play } = this;
    const { state, log, busy, narrated, npc } = play;
    const over = state.campaign?.dead;
    const last = log.last?.npc === npc || !(npc in play.about.characters) ? log.last : null;
    const idle = { disabled: Boolean(busy) };
    const move = ({ id, label }) =>
      button(label, () => this.say(id, label), last?.suggested && id.endsWith(last.suggested) ? ".move.offered" : ".move", idle);
    const quick = (text) => button(text, () => play.act("talk", text), ".move.quick", idle);
    const listed = play.moves.filter(({ id }) => id !== "talk");
    const unlisted = last?.suggested && !listed.some(({ id }) => id.endsWith(last.suggested));
    const tool = (name, work) => button(t(name), work, ".quiet", idle);
    const owner = play.app.owner;
    const focused = this.element.contains(document.activeElement) && !this.input.form.contains(document.activeElement);
    put(this.moves, !over && last?.actions?.map(quick), unlisted && move({ id: last.suggested, label: t("agree") }), listed.map(move));
    put(
      this.tools,
      log.last && tool("retell", () => play.retell()),
      narrated && !over && [tool("continue", () => play.act("continue", "", t("continue"))), tool("craft", () => this.craft())],
      owner && log.last && !over && tool("undo", () => play.undo()),
      owner && state.campaign && !over && tool("branch", () => play.branch()),
      play.voice.control(),
    );
    // A row that overflows is scrolled through its buttons. While they are off, it takes the focus itself.
    for (const row of [this.moves, this.tools]) {
      if (busy && row.firstChild) row.tabIndex = 0;
      else row.removeAttribute("tabindex");
    }
    const prompt = over ? state.ending : narrated ? t("whatDo") : t("sayTo", play.company.get(npc));
    this.input.placeholder = prompt;
    this.input.setAttribute("aria-label", prompt);
    this.input.disabled = Boolean(over);
    put(this.submit, t(busy ? "stop" : "send"));
    this.counted();
    if (focused) this.focus();
    log.trim();
  }

  counted() {
    const long = this.length > this.limit;
    const shown = this.play.state.campaign || this.length > this.limit * 0.9;
    put(this.count, shown && `${this.length} / ${this.limit}`).classList.toggle("problem", long);
    this.input.setAttribute("aria-invalid", long);
    this.submit.disabled = this.input.disabled || (long && !this.play.busy);
  }

  /** One draft at a time, and then the latest, so that the model reads along. */
  async typed() {
    this.play.keep({ typed: this.input.value });
    if (!this.play.moves) return;
    this.counted();
    if (this.drafting) return;
    this.drafting = true;
    for (let sent = ""; this.input.value.trim() !== sent && this.length <= this.limit && !this.play.busy; ) {
      sent = this.input.value.trim();
      // A draft only saves time, so one that is refused is no loss.
      if (sent) await this.play.api.post("draft", { npc: this.play.npc, text: sent }).catch(() => null);
      await new Promise((wake) => setTimeout(wake, 60));
    }
    this.drafting = false;
  }

  say(move, label) {
    const text = this.input.value.trim();
    if (this.play.busy || !this.play.moves || this.length > this.limit || !(text || label)) return;
    this.input.value = "";
    this.play.keep({ typed: "" });
    return this.play.act(move, text, label);
  }

  /** Words that were refused are handed back. */
  restore(text) {
    if (text && !this.input.value) this.play.keep({ typed: (this.input.value = text) });
  }

  stop() {
    this.play.voice.hush();
    return this.play.api.post("cancel", { id: this.play.busy });
  }

  craft() {
    const carried = this.play.state.campaign.pack.map((item) => item.name).join(", ");
    const what = h("input", { name: "text", required: true });
    const make = ({ text }) => {
      if ([...text].length > this.limit) throw new Error(t("tooLong", this.limit));
      this.play.act("craft", text, t("craft"));
    };
    dialog(t("craft"), field(t("craftWhat"), what, `${t("pack")}: ${carried}`), make, t("craft"));
  }
}
