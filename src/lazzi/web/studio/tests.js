// The prover's findings as steps, and a conversation kept as a scenario test.

import { button, dialog, field, h, put } from "../dom.js";
import { t } from "../words.js";
import { card, download, tag } from "./parts.js";

export function tests(studio) {
  const [found, kept] = [h("div.stack", { "aria-live": "polite" }), h("p.muted", { role: "status" })];
  const keep = (name, text) => {
    const save = async (form) => put(kept, t("savedIn", (await studio.api.put("studio/files", { name: form.name, text })).folder));
    const body = [field(t("file"), h("input", { name: "name", value: name, required: true })), h("pre", { tabindex: 0 }, text), button(t("download"), () => download(name, text))];
    dialog(t("keepScenario"), body, save);
  };
  const step = ({ expect, ...does }) => {
    const told = (fields) => Object.entries(fields).map(([key, value]) => [h("small", null, `${key} `), h("code", null, typeof value === "object" ? JSON.stringify(value) : String(value)), " "]);
    return h("li", null, told(does), expect && [tag(t("expect"), "idle"), " ", told(expect)]);
  };
  const finding = ({ kind, name, result, message, steps, scenario }) =>
    h(
      "div.finding",
      null,
      h("p", null, tag(t(result), result), ` ${kind}: `, h("b", null, name), ` ${message}`),
      steps.length > 0 && [h("ol", null, steps.map(step)), button(t("download"), () => download("counterexample.yaml", scenario))],
    );
  const prove = async ({ target }) => {
    target.disabled = true;
    put(found, h("p.words.waiting"));
    try {
      const proof = await studio.api.post("studio/prove");
      put(found, h("p", null, h("b", null, t(proof.result)), ` · ${t("states", proof.states.toLocaleString())}`), proof.findings.map(finding), proof.assumes.map((each) => h("small", null, each)));
    } finally {
      target.disabled = false;
      found.querySelector(".waiting")?.remove();
    }
  };
  const record = async () => {
    const { name, text } = await studio.game.get("scenario");
    keep(name, text);
  };
  return [
    card(t("prover"), h("p.muted", null, t("proverHint")), h("div.row", null, button(t("prove"), prove, ".primary")), found),
    card(t("scenario"), h("p.muted", null, t("scenarioHint")), h("div.row", null, button(t("keepScenario"), record)), kept),
  ];
}
