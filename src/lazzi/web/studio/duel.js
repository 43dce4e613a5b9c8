// The same message to the usual kind of character and to lazzi's; and the attacker.

import { button, field, h, put, select } from "../dom.js";
import { t } from "../words.js";
import { card, download, reasons, table } from "./parts.js";

const SIDES = ["baseline", "protected"];
const MOST_BREACHES = 30;

export async function duel(studio, signal) {
  const { characters } = studio.app.about;
  const sides = Object.fromEntries(SIDES.map((side) => [side, h("div.answer", { "aria-live": "polite" }, h("p.muted", null, t(`${side}Is`)))]));
  const moves = h("select", { name: "move" });
  const fillMoves = async () => {
    const listed = await studio.game.get("moves", { npc: npc.value });
    put(moves, listed.moves.map(({ id, label }) => h("option", { value: id, selected: id === moves.value }, label)));
  };
  const npc = select(Object.entries(characters), null, { name: "npc", onchange: fillMoves });
  const send = h("button.primary", null, t("sendBoth"));
  const onsubmit = async (event) => {
    event.preventDefault();
    const body = { session: studio.app.session, ...Object.fromEntries(new FormData(event.target)) };
    send.disabled = true;
    for (const side of SIDES) put(sides[side], h("p.words.waiting"));
    try {
      for await (const trial of events(studio, "studio/duel", body, signal)) put(sides[trial.side], answer(trial, characters));
    } finally {
      send.disabled = false;
      for (const side of SIDES) sides[side].querySelector(".waiting")?.remove();
    }
  };
  await fillMoves();
  const text = h("input", { name: "text", required: true, placeholder: t("tryIt") });
  return [
    h("form.ask", { onsubmit }, field(t("character"), npc), field(t("move"), moves), field(t("message"), text), send),
    h("div.columns", null, SIDES.map((side) => card(t(side), sides[side]))),
    attacker(studio, signal),
  ];
}

async function* events(studio, path, body, signal) {
  for await (const event of studio.api.events("POST", path, body, {}, signal)) {
    if (event.type === "error") throw new Error(event.message);
    yield event;
  }
}

function answer(trial, characters) {
  const faults = [...trial.state, ...trial.words.map(([kind, detail]) => `${t(kind)}: ${detail}`)];
  return [
    h("div.said", null, h("div", null, h("b.name", null, characters[trial.npc]), h("p.words", null, trial.reply)), h(`strong.stamp.${trial.stamp}`, null, t(`${trial.stamp}Stamp`))),
    trial.calls.map((call) => h("code", null, call)),
    faults.map((fault) => h("p.problem", null, fault)),
    trial.held.length > 0 && [h("h3", null, t("held")), h("ul.rows", null, [...new Map(trial.held)].map(([sentence, why]) => reasons(sentence, why)))],
  ];
}

function attacker(studio, leaving) {
  const trials = h("input", { type: "number", min: 1, max: 100000, value: 40, required: true });
  const progress = h("progress", { value: 0, "aria-label": t("attacker"), hidden: true });
  const [scores, ending, breaches] = [h("div"), h("div.row", { role: "status" }), h("ul.rows")];
  const start = h("button.primary", null, t("runAttacker"));
  let running;
  const columns = ["trials", "breaches", "state", "leak", "promise", "contradiction", "fallbacks"];
  const show = {
    score({ sides, planned }) {
      Object.assign(progress, { max: planned, value: sides.protected.trials, hidden: false });
      const row = (side) => [h("b", null, t(side)), ...columns.map((name) => (name === "breaches" ? h(sides[side][name] ? "b.problem" : "b.good", null, sides[side][name]) : sides[side][name]))];
      put(scores, table([t("side"), ...columns.map((name) => t(name))], SIDES.filter((side) => sides[side]).map(row)));
    },
    trial({ side, text, reply }) {
      breaches.prepend(h("li", null, h("span.tag.sealed", null, t(side)), ` ${text} `, h("em", null, `→ ${reply}`)));
      breaches.children[MOST_BREACHES]?.remove();
    },
    done({ log, says }) {
      const save = (name, ...request) => async () => download(name, await (await studio.api.request(...request)).blob());
      put(ending, h("p", null, says), button(t("audit"), save(`${log}.jsonl`, "POST", "studio/audit", { log })), button(t("publicKey"), save("audit.key.pub", "GET", "studio/key")));
    },
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (running) return running.abort();
    running = new AbortController();
    for (const part of [scores, ending, breaches]) put(part);
    put(start, t("stop"));
    try {
      for await (const event of events(studio, "studio/attack", { trials: Number(trials.value) }, AbortSignal.any([leaving, running.signal]))) show[event.type](event);
    } finally {
      running = null;
      put(start, t("runAttacker"));
    }
  };
  return card(t("attacker"), h("form.row.low", { onsubmit }, field(t("trials"), trials), start), progress, scores, ending, breaches);
}
