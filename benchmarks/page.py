"""Time the page in Chromium: its loading, each sentence, and scrolling."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from driver import percentile

import lazzi

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from browsing import chromium, tab
from serving import Server

# The page reads the same stream, so a copy of it shows when each sentence's bytes were there.
WATCH = """
window.arrived = [], window.painted = [];
const real = fetch;
window.fetch = async (...given) => {
  const response = await real(...given);
  if (given[0].endsWith("/turn")) (async () => {
    for await (const text of response.clone().body.pipeThrough(new TextDecoderStream()))
      for (const _ of text.matchAll(/"type":"sentence"/g)) arrived.push(performance.now());
  })();
  return response;
};
new MutationObserver((changes) => {
  if (document.querySelector(".composer .move")) window.usable ??= performance.now();
  for (const node of changes.flatMap((change) => [...change.addedNodes]))
    if (node.className === "fresh")
      requestAnimationFrame(() => setTimeout(() => painted.push(performance.now())));
}).observe(document, {childList: true, subtree: true});
"""
SCROLL = """async () => {
  const log = document.querySelector(".log"), gaps = [];
  for (let last = performance.now(); !document.querySelector(".intro") || log.scrollTop; ) {
    log.scrollTop -= 400;
    await new Promise(requestAnimationFrame);
    gaps.push(performance.now() - last);
    last = performance.now();
  }
  return gaps;
}"""


def spread(values: list[float]) -> str:
    return " / ".join(f"{percentile(values, share):.0f}" for share in (0.5, 0.95))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium(shutil.which("chromium")) as browser:
        os.environ["LAZZI_DB"] = str(Path(folder) / "saves.db")
        for turns in (20, 2000):
            with lazzi.open(model="none", save=str(turns)) as game:
                for number in range(turns):
                    game.turn("bryn", text=f"And what happened in year {number}?")
            with Server() as server, tab(browser, f"{server.url}/health") as page:
                # Chromium asks for an icon for that first, bare page.
                page.refusals.append(401)
                token = server.start(str(turns)).players_token
                page.add_init_script(WATCH)
                page.goto(f"{server.url}/#token={token}&session={turns}")
                page.locator(".composer .move").first.wait_for()
                usable = page.evaluate("usable")
                frames = page.evaluate(SCROLL)
                for _ in range(20):
                    page.locator(".composer textarea").fill("Tell me more.")
                    page.keyboard.press("Enter")
                    page.wait_for_timeout(400)
                added = page.evaluate("painted.map((time, at) => time - arrived[at])")
            print(
                f"{turns} turns: usable in {usable:.0f} ms, a sentence painted after "
                f"{spread(added)} ms, frames of {spread(frames)} ms while scrolling to the top"
            )


if __name__ == "__main__":
    main()
