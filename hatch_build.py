"""Builds the package `lazzi_words`: the part of wordfreq's lists that lazzi reads.

wordfreq installs 65 MB, mostly of words too rare to matter here. So it is needed only to build.
"""

import tempfile
import zipfile
from importlib.metadata import metadata
from os.path import commonprefix
from pathlib import Path
from typing import Any

import wordfreq
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# wordfreq's lists are in buckets, each a hundredth lower on the Zipf scale, from 9 down.
# These are the words of its small lists, and then the others down to 1.8.
PARTS = {"common": range(600), "rare": range(600, 721)}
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
                for part, indices in PARTS.items():
                    for suffix, text in _packed(buckets, indices).items():
                        name = zipfile.ZipInfo(f"{language}/{part}.{suffix}")
                        lists.writestr(name, text, zipfile.ZIP_DEFLATED, 6)
        # An editable install takes these too.
        build_data["force_include"][str(folder)] = "lazzi_words"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._work.cleanup()


def _packed(buckets: list[list[str]], indices: range) -> dict[str, str]:
    """The words in alphabetical order, and their buckets. This packs a third smaller than a list.

    A word is written as the number of letters that it shares with the one before, and the rest of
    it. Each number is the character of that code, from "0".
    """
    # The rarest first, since a word with two spellings is as common as the commoner.
    rows = reversed(list(zip(indices, buckets[indices.start :], strict=False)))
    table = {word.replace("ё", "е"): index for index, bucket in rows for word in bucket}
    words = sorted(table)
    shared = (len(commonprefix(pair)) for pair in zip(["", *words], words, strict=False))  # noqa: RUF071
    return {
        "words": "\n".join(chr(48 + n) + word[n:] for n, word in zip(shared, words, strict=True)),
        "buckets": "".join(chr(48 + table[word]) for word in words),
    }
