// The world's files as plain text, so that comments and layout stay as the author left them.

import { button, dialog, field, guarded, h, put, select } from "../dom.js";
import { t } from "../words.js";

const PAUSE = 350;

export async function editor(studio, signal) {
  const { api } = studio;
  let world = await api.get("studio/files");
  // Unsaved edits outlast a reload, each with the text that it was made from.
  const key = () => `drafts of ${world.folder}`;
  const drafts = JSON.parse(localStorage[key()] ?? "{}");
  const names = Object.keys(world.files);
  const [problems, status, lines] = [h("ul.rows.bare"), h("p.muted", { role: "status" }), h("pre.lines", { "aria-hidden": "true" })];
  let timer;
  let asked = 0;

  const number = (marked = []) => {
    const count = text.value.split("\n").length;
    put(lines, Array.from({ length: count }, (_, at) => (marked.includes(at + 1) ? h("b", null, `${at + 1}\n`) : `${at + 1}\n`)));
    lines.scrollTop = text.scrollTop;
  };
  const open = (name) => {
    file.value = name;
    text.value = drafts[name]?.text ?? world.files[name];
    number();
    return check();
  };
  const jump = async ({ file: name, line, column }) => {
    if (name && name !== file.value) await open(name);
    const at = text.value.split("\n").slice(0, line - 1).reduce((sum, row) => sum + row.length + 1, 0) + column - 1;
    text.focus();
    text.setSelectionRange(at, at);
    text.scrollTop = (line - 5) * parseFloat(getComputedStyle(text).lineHeight);
  };
  async function check() {
    const mine = ++asked;
    const files = Object.fromEntries(Object.entries(drafts).map(([name, draft]) => [name, draft.text]));
    const found = await api.put("studio/check", { files });
    if (mine !== asked || signal.aborted) return;
    const row = (each) => h("li", null, button(`${each.file}:${each.line}`, () => jump(each)), " ", h("span.problem", null, `${each.code} ${each.message}.`), ` ${each.fix}`);
    put(problems, found.length ? found.slice(0, 50).map(row) : h("li.good", null, t("noProblems")));
    number(found.filter((each) => each.file === file.value).map((each) => each.line));
  }
  const oninput = () => {
    const was = drafts[file.value]?.was ?? world.files[file.value];
    if (text.value === world.files[file.value]) delete drafts[file.value];
    else drafts[file.value] = { was, text: text.value };
    localStorage[key()] = JSON.stringify(drafts);
    put(status, t("unsaved"));
    clearTimeout(timer);
    timer = setTimeout(guarded(check), PAUSE);
  };
  const save = async () => {
    for (const [name, draft] of Object.entries(drafts)) {
      const saved = await api.put("studio/files", { name, ...draft });
      localStorage.removeItem(key());
      world = saved;
      if (drafts[name] === draft) delete drafts[name];
      else drafts[name].was = draft.text;
      localStorage[key()] = JSON.stringify(drafts);
    }
    put(status, t(world.playing ? "savedIn" : "savedBroken", world.folder));
    studio.app.about = await studio.app.player.get("world");
  };
  const discard = async () => {
    delete drafts[file.value];
    localStorage[key()] = JSON.stringify(drafts);
    world = await api.get("studio/files");
    await open(file.value);
  };
  const onkeydown = (event) => event.key === "s" && (event.ctrlKey || event.metaKey) && (event.preventDefault(), save());
  const file = select(names.map((name) => [name, name]), null, { onchange: () => open(file.value) });
  const text = h("textarea", { spellcheck: "false", wrap: "off", autocapitalize: "off", "aria-label": t("fileText"), oninput, onkeydown, onscroll: () => (lines.scrollTop = text.scrollTop) });
  put(status, world.bundled ? t("bundled") : world.folder);
  await open(Object.keys(drafts).find((name) => names.includes(name)) ?? names.find((name) => name.startsWith("world.")) ?? names[0]);
  return [
    h("div.row.low", null, field(t("file"), file), button(t("save"), save, ".primary"), button(t("discard"), discard), button(t("import"), () => importing(studio))),
    status,
    h("div.source", null, lines, text),
    h("div", { "aria-live": "polite" }, problems),
  ];
}

function importing(studio) {
  const picker = h("input", { type: "file", name: "file", required: true, accept: ".json,.png,.charx" });
  const bring = async ({ file }) => {
    const done = await (await studio.api.request("PUT", "studio/world", file, { name: file.name })).json();
    const left = done.left_out.length > 0 && [h("h3", null, t("leftOut")), h("ul.rows", null, done.left_out.map((each) => h("li", null, each)))];
    const told = dialog(t("import"), [h("p", null, done.summary), h("p.muted", null, done.folder), left], () => null, t("play"));
    // The server now plays another world, however this is closed.
    told.addEventListener("close", () => (history.replaceState(null, "", "#play"), studio.app.restart()));
  };
  dialog(t("import"), field(t("file"), picker, t("importHint")), bring, t("import"));
}
