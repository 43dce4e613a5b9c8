import pytest
from scripted import Scripted


@pytest.fixture
def campaign(start):
    """Saltmarch, or another world, under a game master who gives these replies."""

    def campaign(*replies, world="saltmarch", **options):
        model = Scripted(*replies)
        game = start(world, model=model, **options)
        game.model = model
        return game

    return campaign
