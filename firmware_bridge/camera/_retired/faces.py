"""Release 1.0's grouping of pips into faces. Nothing in the project uses it."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, islice
from statistics import fmean, median
from typing import Any

import msgspec
import numpy as np
from firmware_bridge.camera.pips import RADIUS, Picture, Pip, sample
from msgspec.structs import replace

WIDTH = 3.0
"""Of a die, in reaches. A reach is the distance from the middle of a face to a corner pip."""

SLACK = 0.22  # How far a pip may be from its place, in reaches.
CLEAN = 0.25  # Unexplained ink on a face, in pips: up to this is dust or glare,
SPOILT = 1.5  # and from this on it is no face at all.
MOST_LAYOUTS = 1000  # These two bound the time spent on a spotted tablecloth.
MOST_FACES = 40

_CORE = RADIUS * np.array([[0.25], [0.5], [0.7]]) * np.exp(2j * np.pi * np.arange(8) / 8)


class Face(msgspec.Struct, frozen=True):
    pips: tuple[Pip, ...]
    """The two ends of a diagonal come first."""
    at: complex
    blots: float
    """Ink that the pips do not explain, in pips."""
    unseen: float
    """The share of the face that is outside the picture."""

    @property
    def is_light(self) -> bool:
        """Whether its pips are."""
        return self.pips[0].is_light

    @property
    def face(self) -> int:
        return len(self.pips)


def as_released(die: Any) -> Face:
    """A die as a reading gave it. Its pips are counted, but no longer placed or measured."""
    return Face((Pip(die.at, RADIUS, 0j, 1.0, 0.0, 255.0),) * die.face, die.at, 0.0, 0.0)


def find_faces(grey: Picture, pips: list[Pip], reach: float) -> list[Face]:
    """The faces that explain the most pips without lying on top of each other."""
    layouts = islice(_layouts(grey, pips, reach), MOST_LAYOUTS)
    whole = [pip for pip in pips if pip.is_whole]
    faces = [
        _inspect(grey, layout, reach)
        for layout in layouts
        if not _skips_a_pip(layout, whole, reach) and _is_credible(grey, layout, reach)
    ]
    faces = sorted((face for face in faces if face.blots < SPOILT), key=_worth, reverse=True)[:MOST_FACES]
    rivals = [{j for j, other in enumerate(faces) if _clash(face, other, reach)} for face in faces]

    # Taking the best face first is not enough: two fours side by side make a third between them.
    @cache
    def best(left: frozenset[int]) -> tuple[float, tuple[int, ...]]:
        if not left:
            return 0, ()
        first = min(left, key=lambda i: faces[i].at.real)  # Sweeping across keeps the subproblems few.
        worth, others = best(left - rivals[first])
        return max((worth + _worth(faces[first]), (first, *others)), best(left - {first}))

    return [faces[i] for i in best(frozenset(range(len(faces))))[1]]


def distances_to_edge(grey: Picture, pip: Pip, share: float, limit: float) -> Picture:
    """How far the die goes on around a pip, each way, until the grey changes by a share of its contrast."""
    steps = np.arange(1.6 * pip.radius, limit)
    rays = sample(grey, pip.at + np.exp(2j * np.pi * np.arange(24) / 24)[:, None] * steps)
    changed = abs(rays - pip.ground) > share * pip.contrast
    return np.where(changed.any(axis=1), steps[changed.argmax(axis=1)], np.inf)


def _centre(pips: tuple[Pip, ...]) -> complex:
    return sum(pip.at for pip in pips) / len(pips)


def _skips_a_pip(layout: tuple[Pip, ...], pips: list[Pip], reach: float) -> bool:
    centre = _centre(layout)
    return any(
        abs(pip.at - centre) < 1.2 * reach and pip not in layout and _alike(pip, layout[0]) for pip in pips
    )


def _is_credible(grey: Picture, pips: tuple[Pip, ...], reach: float) -> bool:
    """Four spots seldom make a square by chance. Fewer need more to show for themselves."""
    match pips:
        case (pip,):  # A crumb on the felt has no die around it.
            return bool(np.isfinite(distances_to_edge(grey, pip, 0.15, WIDTH * reach)).mean() > 0.6)
        case (a, b) | (a, b, _):  # Or a one and the gap beside its die would make a two.
            are_twins = min(a.outline, b.outline) >= 0.75 and 0.77 < a.radius / b.radius < 1.3
            return are_twins and any(pip.is_plain for pip in pips)
        case _:
            return True


def _worth(face: Face) -> float:
    return sum(pip.outline - abs(pip.stretch) for pip in face.pips) - 0.1 - 2 * face.blots


def _clash(one: Face, other: Face, reach: float) -> bool:
    return abs(one.at - other.at) < 0.72 * WIDTH * reach or not set(one.pips).isdisjoint(other.pips)


def _layouts(grey: Picture, pips: list[Pip], reach: float) -> Iterator[tuple[Pip, ...]]:
    """Every group that lies as the pips of a face do. Each but the one is built on its diagonals."""
    slack = SLACK * reach

    def pip_at(place: complex, like: Pip) -> Pip | None:
        found = (pip for pip in pips if abs(pip.at - place) < slack and _alike(pip, like))
        return next(found, None) or _ink_at(grey, place, like)

    yield from ((pip,) for pip in pips if pip.is_plain)
    diagonals = [
        (a, b)
        for a, b in combinations(pips, 2)
        if 0.72 < abs(a.at - b.at) / (2 * reach) < 1.33 and _alike(a, b)
    ]
    for a, b in diagonals:
        yield a, b
        if middle := pip_at((a.at + b.at) / 2, a):
            yield a, b, middle
    for (a, b), (c, d) in combinations(diagonals, 2):
        if abs(a.at + b.at - c.at - d.at) / 2 > slack or len({a, b, c, d}) < 4 or not _alike(a, c):
            continue
        if abs(a.at - c.at) < abs(a.at - d.at):
            c, d = d, c
        if abs(a.at - c.at) < 1.35 * abs(a.at - d.at):
            yield a, b, c, d
            if middle := pip_at((a.at + b.at) / 2, a):
                yield a, b, c, d, middle
        # Some sixes are square and some are narrow, so either pair of sides may be the rows.
        for p, q in ((c, d), (d, c)):
            if (
                (one := pip_at((a.at + p.at) / 2, a))
                and (other := pip_at((b.at + q.at) / 2, a))
                and one != other
            ):
                yield a, b, c, d, one, other


def _ink_at(grey: Picture, place: complex, like: Pip) -> Pip | None:
    """A pip between two others can run into both and lose its outline. There, ink is proof enough."""
    inked = (sample(grey, place + _CORE) - like.ground) / (like.ink - like.ground) > 0.6
    return replace(like, at=place, outline=0.5) if inked.mean() > 0.65 else None


def _alike(one: Pip, other: Pip) -> bool:
    return one.is_light == other.is_light and 0.55 < one.contrast / other.contrast < 1.8


def _inspect(grey: Picture, pips: tuple[Pip, ...], reach: float) -> Face:
    """A second opinion that owes nothing to the pip finder: between its pips, a face is blank."""
    centre = _centre(pips)
    # The rounded edges of a dark die gleam like its pips, so less of its face can be checked.
    radius = (0.9 if pips[0].is_light else 1.2) * reach
    if len(pips) > 1:
        radius = max(radius, abs(pips[0].at - pips[1].at) / 2)
    axis = np.arange(-int(radius), int(radius) + 1)
    points = centre + axis + 1j * axis[:, None]
    on_face = abs(points - centre) <= radius
    x, y = points.real, points.imag
    seen = (x >= 0) & (y >= 0) & (x <= grey.shape[1] - 1) & (y <= grey.shape[0] - 1)
    blank = on_face & seen
    for pip in pips:
        blank &= abs(points - pip.at) > 1.35 * pip.radius
    ink, ground = fmean(pip.ink for pip in pips), median(pip.ground for pip in pips)
    inked = (sample(grey, points)[blank] - ground) / (ink - ground) > 0.5
    return Face(pips, centre, float(inked.sum() / (np.pi * RADIUS**2)), float(1 - seen[on_face].mean()))
