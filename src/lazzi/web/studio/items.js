// Edit the hero's items. The form shows each rarity's ceiling, and the rules enforce it.

import { newId } from "../api.js";
import { button, dialog, field, h, put, select } from "../dom.js";
import { t } from "../words.js";
import { card, table } from "./parts.js";

export async function items(studio) {
  const { pack, ceilings, bonuses, stat_names } = (await studio.game.get("state")).campaign;
  const edit = (item = { name: "", count: 1, rarity: "common", boosts: "", bonus: 0 }) => {
    const ceiling = h("small");
    const bonus = h("input", { type: "number", name: "bonus", min: 0, value: item.bonus, required: true });
    const limit = () => put(ceiling, t("ceiling", (bonus.max = ceilings[rarity.value])));
    const rarity = select(Object.keys(ceilings).map((each) => [each, t(each)]), item.rarity, { name: "rarity", onchange: limit });
    const boosts = [["", "—"], ...[...Object.keys(bonuses), "armour"].map((each) => [each, stat_names[each]])];
    limit();
    const body = h(
      "div.pair",
      null,
      field(t("name"), h("input", { name: "name", value: item.name, required: true, readonly: Boolean(item.name) })),
      field(t("count"), h("input", { type: "number", name: "count", min: 0, max: 999, value: item.count, required: true })),
      field(t("rarity"), rarity),
      field(t("boosts"), select(boosts, item.boosts, { name: "boosts" })),
      field(t("bonus"), bonus, ceiling),
    );
    dialog(t("item"), body, async (form) => {
      await studio.game.post("correct", { id: newId(), item: { ...form, count: Number(form.count), bonus: Number(form.bonus) } });
      await studio.show("items");
    });
  };
  const row = (item) => [
    item.name,
    item.count,
    h("span", { "data-rarity": item.rarity }, t(item.rarity)),
    item.bonus > 0 && `${stat_names[item.boosts]} +${item.bonus}`,
    item.authored ? h("small", null, t("inTheWorld")) : button(t("edit"), () => edit(item), "", { "aria-label": `${t("edit")}: ${item.name}` }),
  ];
  return card(t("items"), table(["name", "count", "rarity", "bonus", "edit"].map((name) => t(name)), pack.map(row)), h("div.row", null, button(t("addItem"), () => edit(), ".primary")));
}
