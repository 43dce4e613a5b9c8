// Making a hero: a name, a calling and a few points.

import { newId } from "./api.js";
import { dialog, field, h, put } from "./dom.js";
import { genders } from "./settings.js";
import { t } from "./words.js";

export function makeHero(play, then) {
  const { callings, points, bonuses, stat_names } = play.state.campaign;
  const left = h("output");
  const inputs = Object.keys(bonuses).map((skill) =>
    h("input", { type: "number", name: `skill ${skill}`, min: 0, max: points, value: 0, oninput: count }),
  );
  function count() {
    const unspent = points - inputs.reduce((sum, input) => sum + Number(input.value), 0);
    put(left, t("pointsLeft", unspent)).classList.toggle("problem", unspent < 0);
  }
  count();
  const calling = ({ id, name, about }, at) =>
    h("label.choice", null, h("input", { type: "radio", name: "calling", value: id, checked: at === 0 }), h("b", null, name), h("small", null, about));
  const body = [
    h("div.pair", null, field(t("name"), h("input", { name: "name", maxlength: 40, placeholder: play.state.name })), field(t("gender"), genders("unstated"))),
    callings.length > 0 && h("fieldset", null, h("legend", null, t("calling")), h("div.pair", null, callings.map(calling))),
    points > 0 && h("fieldset", null, h("legend", null, left), h("div.points", null, Object.keys(bonuses).map((skill, at) => field(stat_names[skill], inputs[at])))),
  ];
  const make = async (form) => {
    const skills = Object.fromEntries(Object.keys(bonuses).map((skill) => [skill, Number(form[`skill ${skill}`] ?? 0)]));
    await play.api.post("hero", { id: newId(), name: form.name.trim() || null, calling: form.calling, gender: form.gender, skills });
    await then();
  };
  dialog(t("makeHero"), body, make, t("begin"));
}
