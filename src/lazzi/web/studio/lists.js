// The review queue, and what the model has cost.

import { button, field, h, put, select } from "../dom.js";
import { t } from "../words.js";
import { card, table, tag } from "./parts.js";

const PAGE = 50;

export async function reviews(studio) {
  const [list, more] = [h("div.stack"), h("div.row")];
  const row = (review) => {
    const decide = (status) => async () => {
      await studio.api.post(`reviews/${review.id}`, { status });
      (element.nextElementSibling?.querySelector("button") ?? filter).focus();
      element.remove();
    };
    const element = h(
      "section.card",
      null,
      h("p", null, h("b.name", null, studio.app.about.characters[review.npc] ?? review.npc), " ", tag(t(review.outcome), review.outcome), " ", tag(review.category, "idle"), review.times > 1 && ` ×${review.times}`),
      review.player && h("p.muted", null, `> ${review.player}`),
      h("p.words", null, review.line),
      review.reasons.map(({ code, detail }) => h("p.problem", null, `${code}: ${detail}`)),
      h("div.row", null, review.status !== "approved" && button(t("approve"), decide("approved")), review.status !== "rejected" && button(t("reject"), decide("rejected"))),
    );
    return element;
  };
  async function load(after) {
    const page = await studio.api.get("reviews", { status: filter.value, after, limit: PAGE });
    if (!after) put(list, !page.length && h("p.muted", null, t("nothing")));
    list.append(...page.map(row));
    put(more, page.length === PAGE && button(t("more"), () => load(page.at(-1).id)));
  }
  const filter = select(["pending", "approved", "rejected"].map((status) => [status, t(status)]), "pending", { onchange: () => load(0) });
  await load(0);
  return [h("div.row", null, field(t("reviews"), filter)), list, more];
}

export async function costs(studio) {
  const shown = h("div.stack");
  const share = ({ cached, input }) => (input ? `${Math.round((100 * cached) / input)}%` : "—");
  const money = ({ cost }) => Object.entries(cost).map(([currency, sum]) => `${sum} ${currency}`).join(", ") || "—";
  async function load() {
    const { rows, total } = await studio.api.get("costs", { by: by.value, session: by.value === "turn" ? studio.app.session : null });
    const figure = (label, value) => h("div.card", null, h("dt", null, t(label)), h("dd", null, value));
    const numbers = (row) => [row.requests, row.input, row.output].map((n) => n.toLocaleString());
    const [requests, input, output] = numbers(total);
    put(
      shown,
      h("dl.figures", null, figure("requests", requests), figure("input", input), figure("output", output), figure("cacheHits", share(total)), figure("cost", money(total))),
      rows.length > 0 && card(t(by.value), table(["name", "requests", "input", "output", "cacheHits", "cost"].map((name) => t(name)), rows.slice(-500).map((row) => [row.name, ...numbers(row), share(row), money(row)]))),
    );
  }
  const by = select(["session", "player", "turn"].map((name) => [name, t(name)]), "session", { onchange: load });
  await load();
  return [h("div.row", null, field(t("by"), by)), shown];
}
