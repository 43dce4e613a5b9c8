// Each sentence's clip is fetched as it arrives, and played after the one before.

import { button } from "./dom.js";
import { t } from "./words.js";

export class Voice {
  constructor(api, offered) {
    Object.assign(this, { api, offered, queue: Promise.resolve(), round: 0 });
  }

  get on() {
    return this.offered && localStorage.voice !== "off";
  }

  control() {
    const toggle = (event) => {
      localStorage.voice = this.on ? "off" : "on";
      event.target.setAttribute("aria-pressed", this.on);
      this.hush();
    };
    return this.offered && button(t("voice"), toggle, ".quiet", { "aria-pressed": String(this.on) });
  }

  say(id, sentence) {
    if (!this.on) return;
    const { round } = this;
    const clip = this.api.request("GET", "audio", undefined, { id, sentence }).then((response) => response.blob()).catch(() => null);
    this.queue = this.queue.then(async () => {
      const sound = await clip;
      if (!sound || round !== this.round) return;
      const audio = (this.audio = new Audio(URL.createObjectURL(sound)));
      // A browser that refuses to play has still shown the words.
      await new Promise((end) => {
        audio.onended = audio.onpause = audio.onerror = end;
        audio.play().catch(end);
      });
      URL.revokeObjectURL(audio.src);
    });
  }

  hush() {
    this.round++;
    this.audio?.pause();
  }
}
