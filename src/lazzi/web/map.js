// The places nearest to the hero, in rows by how far they are from where the story began.

import { h, svg } from "./dom.js";
import { t } from "./words.js";

const MOST_PLACES = 30;
const WIDTH = 300;
const ROW = 74;
const ACROSS = 3;
// The letters that fit across the map.
const LETTERS = 42;

/** Ids by distance from `from`, among those that `within` has. */
function rings(places, from, within = places) {
  const seen = new Set([from]);
  const found = [[from]];
  while (found.at(-1).length) {
    const next = found.at(-1).flatMap((id) => places.get(id).roads);
    found.push(next.filter((id) => within.has(id) && !seen.has(id) && seen.add(id)));
  }
  return found.slice(0, -1);
}

export function drawMap({ map, at, exits }, go) {
  const places = new Map(map.map((place) => [place.id, place]));
  const near = new Set(rings(places, at).flat().slice(0, MOST_PLACES));
  const first = map.find(({ id }) => near.has(id)).id;
  const rows = rings(places, first, near).flatMap((ring) =>
    Array.from({ length: Math.ceil(ring.length / ACROSS) }, (_, n) => ring.slice(n * ACROSS, (n + 1) * ACROSS)),
  );
  const spots = new Map(
    rows.flatMap((row, y) => row.map((id, x) => [id, [(WIDTH * (x + 0.5)) / row.length + (row.length === 1 ? (y % 2) * 40 - 20 : 0), 26 + y * ROW]])),
  );
  const roads = [...spots].flatMap(([id, [x1, y1]]) =>
    places.get(id).roads.filter((other) => other > id && spots.has(other)).map((other) => {
      const [x2, y2] = spots.get(other);
      return svg("line", { x1, y1, x2, y2 });
    }),
  );
  const mark = ([id, [x, y]]) => {
    const open = exits.includes(id);
    const { name } = places.get(id);
    const room = Math.floor(LETTERS / Math.max(2, rows.find((row) => row.includes(id)).length));
    const act = open && {
      role: "button",
      tabindex: 0,
      onclick: () => go(id),
      onkeydown: (event) => ["Enter", " "].includes(event.key) && go(id),
    };
    return svg(
      "g",
      { class: id === at ? "at" : open ? "open" : "far", ...act },
      svg("title", null, name),
      svg("circle", { cx: x, cy: y, r: id === at ? 11 : 8 }),
      svg("text", { x, y: y + 27, "text-anchor": "middle" }, name.length > room ? `${name.slice(0, room - 1)}…` : name),
    );
  };
  const size = { viewBox: `0 0 ${WIDTH} ${rows.length * ROW}`, class: "map", role: "group", "aria-label": t("map") };
  return [svg("svg", size, roads, [...spots].map(mark)), h("p.muted", null, t("mapHint"))];
}
