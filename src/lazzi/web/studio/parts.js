// What several of the studio's tabs show.

import { h } from "../dom.js";
import { t } from "../words.js";

export const card = (title, ...content) => h("section.card", null, h("h2", null, title), content);
export const tag = (text, kind) => h(`span.tag.${kind}`, null, text);

export function table(heads, rows) {
  const head = h("tr", null, heads.map((name) => h("th", { scope: "col" }, name)));
  const body = rows.map((cells) => h("tr", null, cells.map((cell) => h("td", null, cell))));
  return h("div.scrolls", { tabindex: 0 }, h("table", null, h("thead", null, head), h("tbody", null, body)));
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function machine({ states, before, after, transitions }) {
  const each = (state) => tag(state === before && before !== after ? `${state} →` : state, state === after ? "now" : "idle");
  return [
    h("p.row", null, states.map(each)),
    transitions.length > 0 && table([t("on"), t("from"), t("to"), t("when")], transitions.map((step) => [step.on, step.from || t("any"), step.to, h("code", null, step.when)])),
  ];
}

export function lore(entries) {
  const row = ({ id, text, status, until }) =>
    h("li", null, tag(t(status), status), " ", h("code", null, id), " ", text, status === "sealed" && until && h("small", null, ` ${t("until")} ${until}`));
  return entries.length ? h("ul.rows", null, entries.map(row)) : h("p.muted", null, t("nothing"));
}

export function reasons(sentence, why) {
  return h("li", null, h("s", null, sentence), why.map((reason) => h("small.problem", null, ` ${reason}`)));
}
