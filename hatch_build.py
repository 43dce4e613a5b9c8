"""Builds the package `lazzi_words`: the part of wordfreq's lists that lazzi reads.

wordfreq installs 65 MB, mostly of words too rare to matter here. So it is needed only to build.
"""

import tempfile
import zipfile
from importlib.metadata import metadata
from pathlib import Path
from typing import Any

import wordfreq
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# wordfreq's lists are in buckets, each a hundredth lower on the Zipf scale, from 9 down.
# These are the words of its small lists, and then the others down to 1.8.
PARTS = {"common": (0, 600), "rare": (600, 721)}
CHANGES = """\
These word lists are from wordfreq, by Robyn Speer, and are under the Creative Commons
Attribution-ShareAlike 4.0 licence. They were changed so: words under 1.8 on the Zipf scale are
left out, and the Russian letter ё is written е. wordfreq's own notice follows.

"""


class WordLists(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._work = tempfile.TemporaryDirectory()
        folder = Path(self._work.name)
        (folder / "__init__.py").write_text('"""Word frequencies. See NOTICE.txt."""\n', "utf-8")
        about = metadata("wordfreq").json["description"]
        (folder / "NOTICE.txt").write_text(CHANGES + about[about.index("## License") :], "utf-8")
        with zipfile.ZipFile(folder / "lists.zip", "w") as lists:
            for language, path in sorted(wordfreq.available_languages("best").items()):
                buckets = wordfreq.read_cBpack(path)
                for part, (first, end) in PARTS.items():
                    # A line for each bucket, from the first, so that its number is its place.
                    rows = [""] * first + ["\t".join(bucket) for bucket in buckets[first:end]]
                    name, text = zipfile.ZipInfo(f"{language}/{part}.txt"), "\n".join(rows)
                    lists.writestr(name, text.replace("ё", "е"), zipfile.ZIP_DEFLATED, 5)
        # An editable install takes these too.
        build_data["force_include"][str(folder)] = "lazzi_words"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._work.cleanup()
