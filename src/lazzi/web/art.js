// Scene art, drawn from a terrain, a time and a mood. A place's name seeds it, so it stays the same.

import { fnv1a } from "./die.js";
import { svg } from "./dom.js";

const WIDTH = 1200;
const HEIGHT = 200;
// The top of the sky, the horizon, and the sun or moon.
const SKIES = {
  night: ["#0b1030", "#33407a", "#eef0ff"],
  dawn: ["#3a3f78", "#f2a97c", "#fff1c9"],
  day: ["#3f78a8", "#c6dfe0", "#fffbe6"],
  dusk: ["#2a2250", "#e0714b", "#ffd68a"],
};
const MOODS = { merry: "#ffc25c", eerie: "#3fe0a0", tense: "#7a3fb0", battle: "#e0301e", grim: "#20242c" };
const INK = "#14131b";
const LAMP = "#ffcf70";

function chance(name) {
  let seed = fnv1a(name);
  return (low = 0, high = 1) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * seed) / 2 ** 32;
  };
}

/** A path made of one piece after another, from left to right. `piece` gives a path and a width. */
function along(piece) {
  let path = "";
  for (let x = -20; x < WIDTH; ) {
    const [d, width] = piece(x);
    path += d;
    x += width;
  }
  return path;
}

const ground = (y) => `M0 ${y}H${WIDTH}V${HEIGHT}H0z`;
const ridge = (r, y, rise, step, join = "L") =>
  `M-40 ${HEIGHT}V${y}${along((x) => [`${join}${(x + step) | 0} ${(y - r(0, rise)) | 0}`, r(step, step * 1.8)])}L${WIDTH + 99} ${y}V${HEIGHT}z`;
const hills = (r, y, rise) =>
  `M-20 ${HEIGHT}V${y}${along((x, w = r(180, 340)) => [`q${w / 2} ${-r(0, rise * 2)} ${w} 0`, w])}V${HEIGHT}z`;
const pines = (r, y, tall, gap) =>
  ground(y) + along((x, k = r(0.6, 1) * tall) => [`M${x - k / 4} ${y + 1}l${k / 6} ${-k / 2}h${-k / 14}L${x} ${y - k}l${k / 6.5} ${k / 2}h${-k / 14}L${x + k / 4} ${y + 1}z`, r(gap / 3, gap)]);
const reeds = (r, y, tall) => ground(y) + along((x) => [`M${x} ${y + 1}q0 ${-tall / 2} ${r(-14, 14)} ${-r(0.4, 1) * tall}q-3 ${tall / 2} 3 ${tall}z`, r() < 0.1 ? 90 : r(3, 11)]);
const waves = (r, y) => `M-20 ${HEIGHT}V${y}${along((x, w = r(30, 60)) => [`q${w / 2} ${r(4, 11)} ${w} 0`, w])}V${HEIGHT}z`;
const columns = (r, y, tall) =>
  ground(y) + along((x, k = r(0.25, 1) * tall) => [`M${x} ${y + 1}v${-k}l7 ${r(-9, 9)}l13 ${r(-9, 9)}V${y + 1}z${r() < 0.3 ? `M${x} ${y - k}q36 -44 66 -14l-6 10q-22 -18 -40 12z` : ""}`, r(50, 150)]);
const ship = (x, y) => `M${x} ${y - 14}h96l-14 18h-68zM${x + 46} ${y - 14}v-70h3v70zM${x + 52} ${y - 20}v-58q30 26 34 58zM${x + 43} ${y - 20}v-48q-22 20-30 48z`;

function houses(r, y, tall, lamps) {
  return (
    ground(y) +
    along((x, w = r(38, 76), k = r(0.4, 1) * tall) => {
      if (r() < 0.6) lamps?.push(`M${x + r(8, w - 16)} ${y - k + r(8, 20)}h6v9h-6z`);
      return [`M${x} ${y + 1}v${-k}l${w / 2} ${-r(14, r() < 0.1 ? 70 : 28)}L${x + w} ${y - k}V${y + 1}z`, w + r(-4, 16)];
    })
  );
}

function room(r, lamps) {
  const posts = along((x) => (lamps.push(`M${x + 142} 62h16l4 24h-24z`), [`M${x} 0h22v${HEIGHT}h-22zM${x + 22} 22h46l-46 46zM${x} 22h-46l46 46zM${x + 149} 20h2v44h-2z`, 300]));
  const tables = along((x, w = r(90, 130)) => [`M${x} 158h${w}v9h-12v40h-8v-40h${40 - w}v40h-8v-40h-12zM${x + r(14, 60)} 144h11v15h-11z`, r(200, 300)]);
  return [along((x) => [`M${x} 0h2v${HEIGHT}h-2z`, 34]), `M0 0H${WIDTH}v24H0z${posts}`, tables + ground(190)];
}

// Three layers each, from far to near.
const TERRAINS = {
  plain: (r) => [hills(r, 140, 26), hills(r, 162, 18), reeds(r, 190, 18)],
  road: (r) => [hills(r, 130, 30), pines(r, 160, 46, 130), `M0 176H560q40 -12 40 -18q20 10 -60 42H0zM${WIDTH} 176H650q-30 -12 -44 -18q50 14 110 42H${WIDTH}z`],
  forest: (r) => [pines(r, 140, 60, 26), pines(r, 168, 96, 50), pines(r, 196, 170, 150)],
  mountain: (r) => [ridge(r, 130, 105, 60), ridge(r, 165, 70, 70), pines(r, 192, 50, 70)],
  marsh: (r) => [pines(r, 138, 34, 90), reeds(r, 164, 36), reeds(r, 194, 80)],
  coast: (r) => [ground(128) + ship(r(560, 860), 128), waves(r, 152), waves(r, 184) + along((x) => [x < 420 ? `M${x} 150h64v7h-54v50h-10z` : "", 62])],
  town: (r, lamps) => [hills(r, 135, 30), houses(r, 165, 66), houses(r, 196, 62, lamps)],
  ruins: (r) => [hills(r, 140, 24), columns(r, 166, 70), columns(r, 192, 120)],
  cave: (r) => [ridge(r, 170, 70, 30), along((x, w = r(24, 70)) => [`M${x - 8} 0h${w + 16}l${-w / 2 - 8} ${r(30, 110)}z`, w]), ridge(r, 198, 50, 26)],
  indoors: room,
};

export function art(name, { terrain, time, mood }) {
  const r = chance(name);
  const inside = { indoors: ["#2a1a14", "#9a5c2c"], cave: ["#080c14", "#27505c"] }[terrain];
  const [high, low, light] = inside ?? SKIES[time];
  const lamps = [];
  const layers = (TERRAINS[terrain] ?? TERRAINS.plain)(r, lamps);
  const star = () => svg("circle", { cx: r(0, WIDTH), cy: r(0, 110), r: r(0.4, 1.3), fill: light, opacity: r(0.4, 1) });
  const sun = { cx: r(480, 760), cy: time === "dawn" || time === "dusk" ? 104 : 58, fill: light };
  const whole = { width: WIDTH, height: HEIGHT };
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "xMidYMax slice", "aria-hidden": "true", "data-scene": `${terrain} ${time} ${mood}` },
    svg("linearGradient", { id: "sky", x2: 0, y2: 0.8 }, svg("stop", { "stop-color": high }), svg("stop", { offset: 1, "stop-color": low })),
    svg("rect", { ...whole, fill: "url(#sky)" }),
    !inside && [time === "night" && Array.from({ length: 70 }, star), svg("circle", { ...sun, r: 40, opacity: 0.12 }), svg("circle", { ...sun, r: 19 })],
    MOODS[mood] && svg("rect", { ...whole, fill: MOODS[mood], opacity: 0.2 }),
    layers.map((d, depth) => svg("path", { d, fill: INK, opacity: [0.3, 0.6, 1][depth] })),
    (inside || time !== "day") && svg("path", { d: lamps.join(""), fill: LAMP }),
  );
}
