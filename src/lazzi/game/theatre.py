"""What all games in one world and language share. It is loaded once, however many there are."""

from collections import Counter

from lazzi.game.barks import Barkers
from lazzi.game.idle import Idle
from lazzi.game.lorebook import Lorebook
from lazzi.game.means import Loaded, Means, load_means
from lazzi.game.shelf import Shelf
from lazzi.game.workings import Notebook
from lazzi.narration.brief import Narrator
from lazzi.narration.openers import Cues
from lazzi.store.database import Database

# Characters kept warm and rehearsed: all of a small cast, or else those met last.
CAST = 6


class Theatre:
    def __init__(self, narrator: Narrator, database: Database, means: Means) -> None:
        world = narrator.world
        self.narrator, self.database, self.means = narrator, database, means
        self.shelf = Shelf(means.name) if world.openers and means.model else None
        self.cues, self.barkers = Cues(narrator), Barkers(world)
        # A campaign's idle time goes to its game master, until the player turns to someone.
        small = len(world.characters) <= CAST and not world.campaign
        self.lorebook = Lorebook(narrator, means.indexer)
        self.cast = tuple(world.characters) if small else ()
        # How often the model has failed to write an opener, for each character's cue.
        self.failures: Counter[tuple[str, str]] = Counter()
        # Until `load` returns, authored lines are spoken.
        self.loaded = Loaded()
        self.notebook = Notebook()
        self.idle: Idle | None = None

    def load(self) -> None:
        means, model = self.means, self.means.model
        loaded = load_means(means, self.narrator, self.cast)
        if loaded.validator and self.shelf:
            self.cues.small_talk.subjects.load()
        rehearse = model and (model.local if means.rehearse is None else means.rehearse)
        if rehearse and loaded.validator and self.shelf:
            self.idle = Idle(loaded.voice, lambda: means.seats.taken > 0)
        self.loaded = loaded

    def close(self) -> None:
        """The model and the speech engine are the means', and stay open."""
        if self.idle:
            self.idle.close()
        if self.loaded.voice:
            self.loaded.voice.close()
