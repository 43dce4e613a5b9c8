"""The requests that a game master is sent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lazzi.game.campaign.room import Room
from lazzi.game.campaign.story import Story
from lazzi.game.chronicler import story_id, talk_id
from lazzi.game.played import Played
from lazzi.game.recollection import worded
from lazzi.game.troupe import Troupe
from lazzi.models import Message, Request
from lazzi.narration.campaign import shape
from lazzi.narration.campaign.kinds import aim_of
from lazzi.narration.campaign.prompt import Prompter, style_of, untagged
from lazzi.rules.campaign.dispose import lapse
from lazzi.rules.campaign.tale import Tale
from lazzi.rules.state import State
from lazzi.validation import Scene
from lazzi.world.campaign import MASTER, STYLE
from lazzi.world.model import NAME

CRAFT, CONTINUE = "craft", "continue"
TEMPERATURE = 0.7
RECALLED, RECALLED_TOKENS = 4, 100
# For the check, the changes and what follows the narration; and for each of its sentences.
MOST_TOKENS, SENTENCE_TOKENS = 400, 100


@dataclass(frozen=True, slots=True)
class Ask:
    request: Request
    # What the reply's words are checked against.
    scene: Scene


class Asking:
    def __init__(self, troupe: Troupe, prompter: Prompter, local: bool) -> None:
        stage, self._memories, self._lorebook = (
            troupe.stage,
            troupe.memories,
            troupe.theatre.lorebook,
        )
        self._stage, self._narrator, self._local = stage, stage.narrator, local
        self._prompter, self._story = prompter, Story(stage, prompter, local)
        self.room = Room()

    def turn(self, move: str, text: str, state: State, recall: bool = False) -> Ask:
        """Without `recall`, which a draft has no time for, it is the same to the story's end."""
        return self._fitted(lambda: self._turn(move, text, state, recall), state)

    def again(self, played: Played, happened: Sequence[str]) -> Ask:
        """For a turn that is being retold."""
        return self._fitted(lambda: self._again(played, happened), played.before, played.place)

    def _fitted(self, made: Callable[[], Ask], state: State, count: int | None = None) -> Ask:
        ask = made()
        if self._local:
            return ask
        action = untagged(ask.scene.player_text)
        if not self.room.fits(ask.request, action):
            self._story.cut(state, count)
            ask = made()
        return replace(ask, request=self.room.fitted(ask.request, action))

    def _turn(self, move: str, text: str, state: State, recall: bool) -> Ask:
        tale, prompter = Tale(self._narrator.world, state), self._prompter
        action = text if text.strip() else prompter.say(CONTINUE)
        story, turns = self._story.upto(state)
        notes = self._recalled(action, state, turns) if recall else []
        locale = self._narrator.locale
        aim = aim_of(tale, action, locale)
        if aim.stops_short and aim.goal and aim.step:
            goal, step = (tale.places[place].name.get(locale) for place in (aim.goal, aim.step))
            notes.append(prompter.say("far", goal=goal, name=step))
        schema = (
            shape.tight(tale, locale, style_of(tale).sentences, action, aim, move == CRAFT)
            if self._local
            else shape.loose(tale.campaign)
        )
        tag, reminder = prompter.action(tale, action, move == CRAFT).split("\n", 1)
        noted = [f"[{untagged(note)}]" for note in notes]
        # After the action, which the next prompt repeats, notes cost a server's cache nothing.
        # But a small model answers whatever it read last.
        parts = [story, *([*noted, tag] if self._local else [tag, *noted]), reminder]
        return self._ask(Scene(state, lapse(move).verdict, text), parts, schema, turns)

    def _again(self, played: Played, happened: Sequence[str]) -> Ask:
        tale, prompter, text = (
            Tale(self._narrator.world, played.before),
            self._prompter,
            played.text,
        )
        story, turns = self._story.upto(played.before, played.place)
        again = prompter.say("again", text=untagged(self._narrator.speech.joiner.join(happened)))
        parts = [story, prompter.action(tale, text or prompter.say(CONTINUE), False), again]
        schema = shape.retold(style_of(tale).sentences if self._local else None)
        scene = Scene(played.before, played.verdict, text or "")
        ask = self._ask(scene, parts, schema, [*turns, played.of or played])
        return Ask(
            replace(ask.request, seed=ask.request.seed + len(played.earlier_takes)), ask.scene
        )

    def _recalled(self, text: str, state: State, turns: Sequence[Played]) -> list[str]:
        """What the action brings to mind, beyond the story that the prompt still holds."""
        notes = self._narrator.notes(MASTER)
        shown = {*notes.standing, *notes.current(state, state)}
        lore = [note for note in notes.recall(text, state) if note not in shown][:2]
        lore += self._lorebook.nearest(MASTER, text, state)
        rows = [self._prompter.say("recalled", text=" ".join(n.text for n in lore))] * bool(lore)
        fold = self._stage.save.fold
        # Until there is more to know than the story holds, memory is not even loaded.
        if fold.talked.get(MASTER, 0) <= len(turns) and not fold.remembers:
            return rows
        told = {name(played.id) for played in turns for name in (talk_id, story_id)}
        found = self._memories.prompted(
            MASTER, text, state, RECALLED, RECALLED_TOKENS, told, terse=not self._local
        )
        return rows + [worded(found, self._narrator.speech)] * bool(found)

    def _ask(self, scene: Scene, parts: list[str], schema: str, turns: Sequence[Played]) -> Ask:
        save, state, joiner = self._stage.save, scene.state, self._narrator.speech.joiner
        history = [(each.text or "", joiner.join(each.sentences)) for each in turns]
        sentences = style_of(Tale(self._narrator.world, state)).sentences
        system = self._prompter.system(str(state.get(STYLE)))
        request = Request(
            (Message("system", system), Message("user", "\n".join(parts))),
            lane=f"{MASTER} {save.name}",
            max_tokens=MOST_TOKENS + 2 * SENTENCE_TOKENS * sentences,
            temperature=TEMPERATURE,
            seed=self._stage.seed(MASTER, save.fold.depth),
            schema=schema,
            stale=(*self._prompter.samples, *(reply for _, reply in history)),
        )
        # As the player's own word, so that a hold cannot show that it is a secret too.
        named = [(str(name), "") for name in [state.get(NAME)] if name]
        return Ask(request, replace(scene, history=(*named, *history)))
