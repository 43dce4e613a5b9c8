// Why did they say that?

import { field, h, put, select } from "../dom.js";
import { t } from "../words.js";
import { card, lore, machine, reasons, table, tag } from "./parts.js";

export async function why(studio) {
  const { turns } = await studio.game.get("log", { limit: 100 });
  if (!turns.length) return h("p.muted", null, t("playFirst"));
  const shown = h("div.stack");
  const verdictOf = (turn) => turn.events.find((event) => event.type === "verdict");
  const label = (turn) => `${studio.app.about.characters[verdictOf(turn).npc]}: ${(turn.text || turn.label || "…").slice(0, 70)}`;
  const show = async (id) => {
    const turn = turns.find((each) => each.id === id);
    put(shown, explained(turn, verdictOf(turn), await studio.game.get("why", { id })));
  };
  const choices = select(turns.toReversed().map((turn) => [turn.id, label(turn)]), null, { onchange: (event) => show(event.target.value) });
  await show(choices.value);
  return [field(t("turn"), choices), shown];
}

function explained(turn, verdict, why) {
  const sentences = turn.events.filter((event) => event.text);
  const step = ({ rule, when, values, applies, score, lacking }) => [
    [h("code", null, rule), " ", rule === why.rule && tag(t("fired"), "now")],
    h("code", null, when || t("always")),
    values.map(([name, value]) => `${name} = ${value}`).join(", "),
    applies ? t("yes") : `${t("no")} ${lacking}`,
    score?.toFixed(2),
  ];
  const prompt = (messages, at) =>
    h("details", { open: at === 0 }, h("summary", null, t("attempt", at + 1)), h("pre", { tabindex: 0 }, messages.map(({ role, content }) => [h("b", null, `${role}\n`), `${content}\n\n`])));
  const { roll } = verdict;
  const longest = Math.max(1, ...why.milliseconds.map(([, at]) => at));
  return [
    card(
      t("decision"),
      h("p.words", null, sentences.map(({ text, source }) => [text, " ", tag(t(source), "idle"), " "])),
      h("p", null, tag(t(verdict.outcome), verdict.outcome), " ", h("code", null, why.rule), roll && ` · ${t("rolled", roll.die, roll.total, roll.against)}`),
      why.steps.length > 0 && table([t("rule"), t("when"), t("values"), t("applies"), t("score")], why.steps.map(step)),
      why.notes.map((note) => h("p.problem", null, note)),
    ),
    h(
      "div.columns",
      null,
      card(t("machine"), machine(why.machine)),
      card(t("lore"), lore(why.lore)),
      card(t("held"), why.held.length ? h("ul.rows", null, why.held.map((each) => reasons(each.sentence, each.reasons.map((r) => `${r.code}: ${r.detail}`)))) : h("p.muted", null, t("nothing"))),
      card(t("timings"), why.milliseconds.length ? why.milliseconds.map(([what, at]) => h("label.timing", null, t(what), h("progress", { max: longest, value: at }), `${at} ms`)) : h("p.muted", null, t("notKept"))),
    ),
    card(t("prompt"), why.prompts.length ? why.prompts.map(prompt) : h("p.muted", null, t(why.milliseconds.length ? "notAsked" : "notKept"))),
  ];
}
