// Beside the story: the hero, the map, and what has been found out.

import { newId } from "./api.js";
import { button, dialog, field, h, put, select, tabs } from "./dom.js";
import { drawMap } from "./map.js";
import { t } from "./words.js";

const MOST_FACTS = 200;

export class Sheet {
  constructor(play) {
    this.play = play;
    this.tab = "sheet";
    const labels = { sheet: t("sheet"), ...(play.about.campaign && { map: t("map") }), chronicle: t("chronicle") };
    const choose = (tab) => ((this.tab = tab), this.draw());
    this.panel = h("div.panel", { role: "tabpanel", tabindex: 0, "aria-label": t("sheet") });
    const bar = h("div.bar", null, tabs(labels, this.tab, choose, t("sheet")), button(t("close"), () => this.toggle(false), ".toggle"));
    const onkeydown = (event) => event.key === "Escape" && this.toggle(false);
    this.element = h("aside.sheet", { "aria-label": t("sheet"), onkeydown }, bar, this.panel);
  }

  /** On a narrow screen it lies over the story. */
  toggle(open) {
    this.play.root.classList.toggle("sheet-open", open);
    (open ? this.element : this.play.banner).querySelector(".toggle").focus();
  }

  get game() {
    return this.play.app.owner?.in(this.play.app.session);
  }

  async draw() {
    const { tab } = this;
    const content = await this[tab](this.play.state);
    if (tab !== this.tab) return;
    const focused = this.panel.contains(document.activeElement);
    put(this.panel, content);
    if (focused) this.panel.focus();
  }

  async sheet({ player, campaign, name, ending }) {
    const { about, portraits, api } = this.play;
    const balance = await api.get("balance");
    const stats = Object.entries(player.stats);
    const pool = ([id, { value, max }]) =>
      h("label.pool", null, h("span", null, about.stats[id]), h("b", null, `${value} / ${max}`), h("meter", { min: 0, max, low: max / 3, optimum: max, high: max, value }));
    const skill = ([label, value]) => h("div", null, h("dt", null, label), h("dd", null, `${value < 0 ? "−" : "+"}${Math.abs(value)}`));
    const skills = stats.filter(([, stat]) => stat.max == null).map(([id, stat]) => [about.stats[id], campaign?.bonuses[id] ?? stat.value]);
    if (campaign?.armour) skills.push([campaign.stat_names.armour, campaign.armour]);
    const counts = Map.groupBy(player.items, (id) => id);
    const pack = campaign?.pack ?? [...counts].map(([id, all]) => ({ name: about.items[id], count: all.length }));
    const item = ({ name, count, rarity, boosts, bonus }) =>
      h("li", { "data-rarity": rarity }, h("span", null, name, count > 1 && ` ×${count}`), bonus > 0 && h("small", null, `${t(rarity)} · ${campaign.stat_names[boosts]} +${bonus}`));
    const met = campaign?.people.filter((person) => !person.authored && (person.here || person.dead)) ?? [];
    const person = ({ name, traits, dead }) => h("li", null, h(dead ? "s" : "span", null, name), h("small", null, dead ? t("dead") : traits));
    const calling = campaign?.callings.find(({ id }) => id === campaign.calling)?.name;
    return [
      h("div.hero", null, portraits.of("player", name), h("div", null, h("h2", null, name || t("you")), h("small", null, calling))),
      campaign?.unmade && button(t("makeHero"), () => this.play.makeHero(), ".primary"),
      ending && h("p.ending", null, ending),
      stats.filter(([, stat]) => stat.max != null).map(pool),
      h("p.purse", null, h("b", null, player.gold), ` ${about.currency}`),
      skills.length > 0 && h("dl.skills", null, skills.map(skill)),
      campaign?.wounds.length > 0 && section("wounds", campaign.wounds.map((wound) => h("li.problem", null, wound))),
      section("pack", pack.map(item)),
      met.length > 0 && section("people", met.map(person)),
      campaign && !campaign.dead && [this.styles(campaign), this.game && button(t("correct"), () => this.correct(), ".quiet")],
      balance.tokens != null && h("p.balance", null, t("balance"), " ", h("b", null, balance.tokens.toLocaleString(about.locale))),
      about.images && button(t("paint"), () => portraits.paint(["player", this.play.npc]), ".quiet"),
    ];
  }

  styles({ styles, style }) {
    const onchange = async (event) => {
      await this.play.api.post("style", { id: newId(), style: event.target.value });
      this.play.state.campaign.style = event.target.value;
    };
    return field(t("style"), select(styles.map(({ id, name }) => [id, name]), style, { onchange }));
  }

  map({ campaign }) {
    const go = (id) => {
      const { label } = this.play.moves.find((move) => move.id === `go:${id}`) ?? {};
      this.toggle(false);
      return this.play.send("turn", { move: `go:${id}` }, label ?? t("travel", campaign.map.find((p) => p.id === id).name));
    };
    return drawMap(campaign, go);
  }

  async chronicle({ journal }) {
    const { memories } = await (this.game ?? this.play.api).get("chronicle", { last: MOST_FACTS });
    const strike = async ({ id }) => (await this.game.post("forget", { id }), this.draw());
    const fact = (memory) =>
      h("li", null, h("span", null, memory.text), this.game && button("×", () => strike(memory), ".quiet", { "aria-label": `${t("strike")}: ${memory.text}` }));
    const clue = ({ by, text }) => h("li", null, h("span", null, by && h("b", null, `${this.play.about.characters[by]}: `), text));
    const rows = [...journal.map(clue), ...memories.map(fact)];
    return [
      rows.length ? h("ol.facts", null, rows) : h("p.muted", null, t("noChronicle")),
      this.game && this.play.about.campaign && button(t("addFact"), () => this.addFact(), ".quiet"),
    ];
  }

  addFact() {
    const add = async ({ text }) => (await this.game.post("remember", { npc: "master", text }), this.draw());
    dialog(t("addFact"), field(t("fact"), h("input", { name: "text", required: true, maxlength: 300 })), add);
  }

  correct() {
    const { player, campaign } = this.play.state;
    const stats = Object.entries(player.stats);
    const number = (name, value) => h("input", { type: "number", name, value, required: true });
    const some = (name, names) => select([["", "—"], ...names.map((each) => [each, each])], "", { name });
    const body = h(
      "div.pair",
      null,
      field(this.play.about.currency, number("gold", player.gold)),
      stats.map(([id, stat]) => field(campaign.stat_names[id], number(`stat ${id}`, stat.value))),
      field(t("addItem"), h("input", { name: "add" })),
      field(t("dropItem"), some("drop", campaign.pack.map((item) => item.name))),
      field(t("addWound"), h("input", { name: "wound" })),
      field(t("cureWound"), some("cure", campaign.wounds)),
    );
    dialog(t("correct"), body, async (form) => {
      const values = Object.fromEntries(stats.map(([id]) => [id, Number(form[`stat ${id}`])]));
      const item = form.add ? { name: form.add } : form.drop ? { name: form.drop, count: 0 } : null;
      if (form.add && form.drop) throw new Error(t("oneItem"));
      await this.game.post("correct", { id: newId(), gold: Number(form.gold), stats: values, item, wound: form.wound || null, cure: form.cure || null });
      await this.play.refresh();
    });
  }
}

function section(title, rows) {
  return [h("h3", null, t(title)), rows.length ? h("ul.list", null, rows) : h("p.muted", null, t("nothing"))];
}
