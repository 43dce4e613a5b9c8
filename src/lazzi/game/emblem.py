"""A coat of arms drawn from a seed, for whoever has no portrait."""

import io
import random
from functools import lru_cache

import numpy as np
import png

SIZE = 256
COLOURS = ((140, 32, 40), (32, 66, 124), (34, 96, 64), (86, 48, 108), (40, 40, 48), (150, 76, 30))
METALS = ((226, 184, 84), (226, 226, 216))


@lru_cache(maxsize=256)
def emblem(seed: int) -> bytes:
    """A PNG. As in heraldry, metal lies on colour, so that it reads at any size."""
    chance = random.Random(seed)
    y, x = np.mgrid[-1 : 1 : SIZE * 1j, -1 : 1 : SIZE * 1j]
    side = np.abs(x)
    first, second = chance.sample(COLOURS, 2)
    metal = chance.choice(METALS)
    # Each shape is a distance from its edge, negative inside, which makes smooth edges cheap.
    shield = np.maximum(np.hypot(side + 0.5, np.maximum(y + 0.14, 0) * 1.08) - 1.2, -y - 0.78)
    divisions = (x, y + 0.1, (x - y) / 1.4, (side - y - 0.1) / 1.4, x * (y + 0.1) * 4, side - 0.24)
    division = chance.choice((*divisions, y + 0.1 + 0.07 * np.sin(x * 13)))
    radius, angle = np.hypot(x, y + 0.1), np.arctan2(x, -y - 0.1)
    points = chance.choice((4, 5, 7, 8))
    charges = (
        radius - 0.42 + 0.26 * np.abs(np.sin(angle * points / 2)) ** 0.7,
        np.maximum(radius - 0.22 - 0.16 * np.abs(np.cos(angle * points / 2)), 0.08 - radius),
        np.maximum(radius - 0.38, 0.31 - np.hypot(x, y + 0.24)),
        np.abs(side * 0.82 + np.abs(y + 0.1) * 0.57 - 0.2) - 0.055,
        np.maximum(
            np.minimum(side - np.abs(y + 0.1) * 0.3, np.abs(y + 0.1) - side * 0.3) - 0.03,
            radius - 0.4,
        ),
        np.minimum(np.abs(radius - 0.32) - 0.05, radius - 0.13),
    )
    picture = np.ones((SIZE, SIZE, 3)) * np.array(first) * 0.28
    layers = (
        (shield - 0.045, metal),
        (shield, first),
        (np.maximum(shield, division), second),
        (chance.choice(charges), metal),
    )
    for distance, colour in layers:
        cover = np.clip(0.5 - distance * SIZE / 2, 0, 1)[..., None]
        picture += (np.array(colour) - picture) * cover
    picture *= (0.94 - 0.1 * y - 0.04 * x)[..., None].clip(0, 1)
    file = io.BytesIO()
    png.from_array(picture.astype(np.uint8).reshape(SIZE, -1), "RGB").write(file)
    return file.getvalue()
