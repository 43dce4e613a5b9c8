// Change the blackboard or fire an event, and see the character change.

import { newId } from "../api.js";
import { button, field, h, put, select } from "../dom.js";
import { t } from "../words.js";
import { card, lore, machine, tag } from "./parts.js";

export async function board(studio) {
  const { game } = studio;
  const [dials, events, standing] = [h("div.dials"), h("div.row"), h("div.stack")];
  const said = h("p.words", { "aria-live": "polite" });
  const npc = select(Object.entries(studio.app.about.characters), null, { onchange: () => (put(said), draw()) });
  const controls = new Map();

  const hear = async (command, body) => {
    put(said);
    for await (const event of game.events("POST", command, { id: newId(), ...body })) if (event.text) said.append(event.text, " ");
    await draw();
  };
  const dial = ({ id, kind, values, low, high }) => {
    const onchange = ({ target }) => {
      const value = kind === "flag" ? target.checked : kind === "number" ? Number(target.value) : target.value;
      return game.post("set", { id: newId(), vars: { [id]: value } }).finally(draw);
    };
    const control =
      kind === "choice"
        ? select(values.map((value) => [value, value]), null, { onchange })
        : h("input", { type: kind === "flag" ? "checkbox" : "number", min: low, max: high, onchange });
    controls.set(id, control);
    return field(id, control);
  };
  async function draw() {
    const now = await game.get("board", { npc: npc.value });
    if (!dials.children.length) {
      put(dials, now.variables.map(dial));
      put(events, now.events.map((name) => button(name, () => hear("event", { name }))));
    }
    for (const { id, kind, value } of now.variables) controls.get(id)[kind === "flag" ? "checked" : "value"] = value;
    const move = ({ id, label, outcome }) => h("li", null, button(label, () => hear("turn", { npc: npc.value, move: id })), " ", tag(t(outcome), outcome));
    put(
      standing,
      h("ul.rows.bare", null, now.moves.map(move)),
      h("h3", null, t("told")),
      h("ul.rows", null, now.facts.map((fact) => h("li", null, fact))),
      h("h3", null, t("machine")),
      machine(now.machine),
      h("h3", null, t("lore")),
      lore(now.lore),
    );
  }
  await draw();
  return h(
    "div.columns.top",
    null,
    card(t("board"), h("p.muted", null, t("boardHint")), dials, events.children.length > 0 && [h("h3", null, t("events")), events]),
    card(t("character"), field(t("name"), npc), said, standing),
  );
}
