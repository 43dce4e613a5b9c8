// Signing in, choosing a session and a language, and moving between play and the studio.

import { Api } from "./api.js";
import { button, dialog, field, guarded, h, put, select } from "./dom.js";
import { Play } from "./play.js";
import { openSettings } from "./settings.js";
import { speak, t } from "./words.js";

const top = document.getElementById("top");
const main = document.getElementById("main");

/** Tokens arrive after the #, which is never sent, and are kept only as long as the tab. */
async function takeTokens() {
  const given = new URLSearchParams(location.hash.slice(1));
  if (!given.has("enter") && !given.has("token")) return;
  history.replaceState(null, "", location.pathname);
  const entered = given.has("enter") && (await new Api(given.get("enter")).post("enter"));
  sessionStorage.access = JSON.stringify({
    token: entered ? entered.token : given.get("token"),
    session: given.get("session"),
  });
}

function signIn(problem) {
  const token = h("input", { type: "password", required: true, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    sessionStorage.access = JSON.stringify({ token: token.value.trim() });
    return start();
  };
  const form = h(
    "form.card.gate",
    { onsubmit },
    h("h1", null, "lazzi"),
    field(t("token"), token, t("tokenHint")),
    h("p.problem", { role: "alert" }, problem),
    h("button.primary", null, t("enter")),
  );
  put(top);
  put(main, form);
  token.focus();
}

/** What every view is given. `owner` has the game's token, and is null for a player's link. */
class App {
  static async open({ token, session }, locale, afresh) {
    const app = new App();
    app.owner = session ? null : new Api(token);
    app.session = session ?? (await app.resume(locale, afresh));
    app.player ??= new Api(token, session);
    app.about = await app.player.get("world");
    return app;
  }

  /** The session that this browser last played in this world, or a new one. */
  async resume(locale, afresh) {
    const served = await this.owner.get("settings");
    this.key = `session of ${served.title}`;
    const id = afresh ? undefined : localStorage[this.key];
    const liked = navigator.languages.map((code) => code.slice(0, 2));
    locale ??= id ? undefined : liked.find((code) => served.locales.includes(code));
    const started = await this.owner.post("sessions", { id, locale });
    this.locales = served.locales;
    this.player = new Api(started.token, started.id);
    return (localStorage[this.key] = started.id);
  }

  /** After the world was edited or replaced. */
  restart() {
    return start();
  }

  /** Go to another session, or with no id to a new one. */
  async switchTo(id) {
    const started = await this.owner.post("sessions", { id, locale: this.about.locale });
    localStorage[this.key] = started.id;
    await start();
  }

  async show() {
    const studio = this.owner && location.hash.startsWith("#studio");
    this.view?.close();
    this.header(studio);
    const View = studio ? (await import("./studio/studio.js")).Studio : Play;
    this.view = new View(this);
    await this.view.open(main);
  }

  header(studio) {
    const link = (href, label, current) =>
      h("a", { href, "aria-current": current && "page" }, label);
    const names = (code) => new Intl.DisplayNames(code, { type: "language" }).of(code);
    const language = select(this.locales?.map((code) => [code, names(code)]) ?? [], this.about.locale, {
      "aria-label": t("language"),
      onchange: (event) => start(event.target.value),
    });
    put(
      top,
      h("h1", null, this.about.title),
      this.owner && [
        h("nav", null, link("#play", t("play"), !studio), link("#studio", t("studio"), studio)),
        this.locales.length > 1 && language,
        button(t("games"), () => this.games(), ".quiet"),
        button(t("settings"), () => openSettings(this), ".quiet"),
      ],
    );
  }

  async games() {
    const saves = await this.owner.get("sessions", { limit: 1000 });
    const choices = [["", t("newGame")], ...saves.filter((id) => !id.startsWith("gym-")).map((id) => [id, id])];
    const body = field(t("game"), select(choices, "", { name: "id" }), `${t("now")}: ${this.session}`);
    dialog(t("games"), body, ({ id }) => this.switchTo(id || undefined), t("play"));
  }
}

let app;
async function start(locale, afresh) {
  if (!sessionStorage.access) return signIn();
  try {
    const opened = await App.open(JSON.parse(sessionStorage.access), locale, afresh);
    app?.view?.close();
    app = opened;
  } catch (error) {
    if (error.status !== 409) return signIn(error.message);
    // The save no longer fits the world. It stays on the server, and a new one begins.
    const fresh = !JSON.parse(sessionStorage.access).session && button(t("newGame"), () => start(locale, true), ".primary");
    return put(main, h("div.card.gate", null, h("p", null, error.message), fresh));
  }
  speak(app.about.locale);
  document.title = app.about.title;
  await app.show();
}

const arrive = guarded(async () => {
  const linked = /(enter|token)=/.test(location.hash);
  await takeTokens().catch(() => null);
  await (app && !linked ? app.show() : start());
});
speak(navigator.language);
addEventListener("hashchange", arrive);
arrive();
