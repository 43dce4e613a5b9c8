// The owner's choice of model and sampling, and who the player is.

import { newId } from "./api.js";
import { dialog, field, h, select } from "./dom.js";
import { t } from "./words.js";

const PERSONA = "persona";

export function genders(chosen) {
  const all = ["unstated", "male", "female", "neutral"];
  return select(all.map((gender) => [gender, t(gender)]), chosen, { name: "gender" });
}

export async function openSettings(app) {
  const game = app.owner.in(app.session);
  const [now, state] = await Promise.all([app.owner.get("settings"), game.get("state")]);
  const kept = `persona of ${app.session}`;
  const input = (name, value, more) => h("input", { name, value: value ?? "", ...more });
  const number = (name, min, max) =>
    input(name, now[name], { type: "number", min, max, step: 0.05, placeholder: t("default") });
  const body = [
    h(
      "fieldset",
      null,
      h("legend", null, t("model")),
      field(t("model"), input("model", now.model, { required: true, spellcheck: "false" }), t("modelHint")),
      h(
        "div.pair",
        null,
        field(t("modelName"), input("model_name", now.model_name)),
        field(t("key"), input("key", "", { type: "password", autocomplete: "off", placeholder: now.has_key && t("kept") })),
      ),
      h("div.pair", null, field(t("temperature"), number("temperature", 0, 2)), field("top_p", number("top_p", 0.05, 1))),
    ),
    h(
      "fieldset",
      null,
      h("legend", null, t("persona")),
      h("div.pair", null, field(t("name"), input("name", state.name, { maxlength: 40 })), field(t("gender"), genders(state.gender))),
      field(t("about"), h("textarea", { name: "about", rows: 2, maxlength: 300, value: localStorage[kept] ?? "" })),
    ),
  ];
  dialog(t("settings"), body, async (form) => {
    const sampled = (name) => (form[name] === "" ? null : Number(form[name]));
    await app.owner.put("settings", {
      model: form.model,
      model_name: form.model_name || null,
      key: form.key || null,
      temperature: sampled("temperature"),
      top_p: sampled("top_p"),
    });
    if (form.name !== state.name || form.gender !== state.gender) {
      await game.post("set", { id: newId(), name: form.name || null, gender: form.gender });
    }
    const about = form.about.trim();
    if (about !== (localStorage[kept] ?? "")) {
      // As hearsay, so that nobody can make themselves king in a form.
      if (about) await game.post("remember", { id: PERSONA, text: about, claim: true });
      await game.post(about ? "pin" : "forget", { id: PERSONA });
      localStorage[kept] = about;
    }
    await app.show();
  });
}
