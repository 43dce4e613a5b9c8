// A die that shows nothing until it lands, and checks the roll against what was promised.

import { h, put, svg } from "./dom.js";
import { t } from "./words.js";

const ROLLING = 900;
const bytes = (text) => new TextEncoder().encode(text);

export function fnv1a(text) {
  return bytes(text).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
}

/** Null where the browser has no SHA-256, as on plain HTTP from another machine. */
export async function verify({ roll, proof }, sides, commitment) {
  if (!crypto.subtle) return null;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes(proof.value)));
  const hex = [...digest].map((n) => n.toString(16).padStart(2, "0")).join("");
  return hex === commitment && (fnv1a(`${proof.value}:${proof.number}`) % sides) + 1 === roll.die;
}

export class Die {
  constructor(check, names) {
    this.check = check;
    this.face = svg("text", { x: 32, y: 39, "text-anchor": "middle" });
    this.result = h("span.result");
    const shape = svg(
      "svg",
      { viewBox: "0 0 64 64", "aria-hidden": "true" },
      svg("path", { class: "body", d: "M32 2 58 17v30L32 62 6 47V17z" }),
      svg("path", { class: "edges", d: "M32 13 51 45H13zM32 2v11L6 17l7 28-7 2m7-2 19 17 19-17 7 2m-7-2 7-28-26-4" }),
      this.face,
    );
    const bonus = `${check.bonus < 0 ? "−" : "+"}${Math.abs(check.bonus)}`;
    const odds = check.difficulty != null && t("against", check.difficulty, Math.round(100 * check.chance));
    const asked = h("span", null, h("b", null, `${names[check.skill] ?? t("roll")} ${bonus}`), " ", odds);
    this.element = h("div.die", null, shape, h("div", null, asked, this.result));
  }

  /** `promised` is the commitment that the sheet held before the turn was sent. */
  async roll(verdict, promised) {
    this.element.classList.add("rolling");
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    await new Promise((land) => setTimeout(land, still ? 0 : ROLLING));
    this.element.classList.remove("rolling");
    this.show(verdict, promised);
  }

  show(verdict, promised) {
    const { roll, proof, outcome } = verdict;
    const { difficulty, sides, commitment } = this.check;
    const passed = difficulty == null ? outcome === "accept" : roll.total >= difficulty;
    this.element.classList.add(passed ? "passed" : "failed");
    put(this.face, roll.die);
    put(this.result, h("b", null, t(passed ? "passed" : "failed")), ` ${t("total", roll.total)}`);
    if (!proof) return;
    verify(verdict, sides, promised || commitment).then((sound) => {
      if (sound !== null) this.result.append(" ", h(sound ? "small.sound" : "small.problem", { title: proof.value }, t(sound ? "verified" : "forged")));
    });
  }
}
