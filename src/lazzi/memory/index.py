"""BM25 over texts in the order of their telling, each read with those around it."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Places = NDArray[np.intp]
SATURATION, LENGTH_BIAS = 1.2, 0.4
# How much a word counts for the text so many places after its own. An answer seldom repeats
# the words of the question.
CARRY = {1: 0.8, 2: 0.6, -1: 0.6, -2: 0.4}
# Of a long query only the rarest terms are looked up.
MOST_TERMS = 24
# A term is rare while no more texts than this have it, and says little below this IDF.
RARE, TELLING_IDF = 6, 2


@dataclass(frozen=True, slots=True)
class Matches:
    """A number for each text that was searched."""

    # BM25 of the text alone, with its neighbours, and of its whole episode.
    own: Floats
    near: Floats
    episode: Floats
    # Whether the query names its time, and its first word, which is mostly who it is about.
    dated: Floats
    named: Floats
    # From 0 to 1: the most telling of the query's words that it has.
    telling: Floats


class WordIndex:
    def __init__(self) -> None:
        # For each term, the texts that have it and how often, in turn.
        self._postings: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._firsts: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._times: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._lengths, self._episodes = array("i"), array("i")
        self._episode_ids: dict[object, int] = {}
        # How many rare terms each text has, and for each term the first texts that had it.
        self.rarities = array("i")
        self._earliest: dict[str, list[int]] = defaultdict(list)

    def add(self, terms: Sequence[str], time: Sequence[str] = (), episode: object = None) -> None:
        """Only texts of one `episode` lend each other words. With None, it stands alone."""
        place, ids = len(self._lengths), self._episode_ids
        for term, count in Counter(terms).items():
            self._postings[term].extend((place, count))
        for term in terms[:1]:
            self._firsts[term].append(place)
        for term in set(time):
            self._times[term].append(place)
        self._lengths.append(len(terms))
        self._episodes.append(ids.setdefault(place if episode is None else episode, len(ids)))

    def rate(self, terms: Sequence[str], counted: bool) -> None:
        """For the text just added. One that is not `counted` makes no other's terms less rare."""
        place = len(self.rarities)
        self.rarities.append(0)
        for earliest in (self._earliest[term] for term in set(terms)):
            if len(earliest) > RARE:
                continue
            self.rarities[place] += 1
            earliest += [place] * counted
            for each in earliest if len(earliest) > RARE else ():
                self.rarities[each] -= 1

    def search(self, query: Mapping[str, float], seen: Places) -> Matches:
        """Among the texts at `seen`. No other sways a score, so none can be guessed from one."""
        size = len(seen)
        found = Matches(*np.zeros((6, size), np.float32))
        rank = np.full(len(self._lengths), -1, np.int32)
        rank[seen] = np.arange(size, dtype=np.int32)
        lengths, episodes = (np.array(a, np.int32)[seen] for a in (self._lengths, self._episodes))
        usual, total = max(1.0, float(lengths.mean())), 1e-6
        by_episode = np.zeros(len(self._episode_ids), np.float32)

        def idf(count: int) -> float:
            return math.log(1 + (size - count + 0.5) / (count + 0.5))

        def among(lists: Mapping[str, "array[int]"], term: str) -> NDArray[np.int32]:
            at = rank[np.array(lists.get(term, ()), np.intp)]
            return at[at >= 0]

        for term in sorted(query, key=query.__getitem__, reverse=True)[:MOST_TERMS]:
            pairs = np.array(self._postings.get(term, ()), np.int32).reshape(-1, 2)
            at = rank[pairs[:, 0]]
            at, counts = at[at >= 0], pairs[at >= 0, 1]
            weight = idf(len(at)) * query[term]
            total += weight
            if len(dated := among(self._times, term)):
                found.dated[dated] += idf(len(dated))
            if not len(at):
                continue
            found.named[among(self._firsts, term)] = 1
            found.telling[at] = np.maximum(
                found.telling[at], query[term] * min(1, idf(len(at)) / min(TELLING_IDF, idf(1)))
            )
            damping = SATURATION * (1 - LENGTH_BIAS + LENGTH_BIAS * lengths[at] / usual)
            scores = (weight * counts * (SATURATION + 1) / (counts + damping)).astype(np.float32)
            found.own[at] += scores
            near, theirs = np.zeros(size, np.float32), episodes[at]
            near[at] = scores
            for step, share in CARRY.items():
                to = np.clip(at + step, 0, size - 1)
                near[to] = np.maximum(near[to], share * scores * (episodes[to] == theirs))
            found.near[:] += near
            best = np.zeros_like(by_episode)
            np.maximum.at(best, theirs, scores)
            by_episode += best
        found.episode[:] = by_episode[episodes]
        # So that words outweigh meaning by more in a long query, but not in proportion.
        for each in (found.own, found.near, found.episode):
            each /= math.sqrt(total)
        return found


def best(scores: NDArray[np.floating], count: int) -> Places:
    """The places of the highest, in no order."""
    if len(scores) <= count:
        return np.arange(len(scores))
    return np.argpartition(-scores, count)[:count]
