"""Release 1.0's pip finder. Nothing in the project uses it."""

from typing import Any, TypeAlias

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray

Picture: TypeAlias = NDArray[Any]

RADIUS = 4.0
"""Of a pip, in pixels. Every picture is scaled to this before it is searched."""

MOST_SPOTS = 300
LEAST_CONTRAST = 20  # Grey levels. Below this, sensor noise makes spots too.

_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_STEP = 0.5
_STEPS = np.arange(0, 2 * RADIUS + _STEP, _STEP)
_RAYS = (_STEPS[:, None] * np.exp(1j * _ANGLES)).astype(np.complex64)
_OFF_RADIUS = abs(_STEPS[:-1, None] - RADIUS).astype(np.float32)
# An outline's distance at each angle, as the sum of a size, a shift and a stretch.
_OUTLINE = np.stack([np.ones_like(_ANGLES), *(f(k * _ANGLES) for k in (1, 2) for f in (np.cos, np.sin))], 1)
_PRODUCTS = (_OUTLINE[:, :, None] * _OUTLINE[:, None, :]).reshape(len(_ANGLES), -1)


class Pip(msgspec.Struct, frozen=True):
    at: complex
    """x + yj. Points are complex throughout, which makes distances and turns one operator each."""
    radius: float
    stretch: complex
    """0 for a circle. The real part is positive for a wide pip and negative for a tall one."""
    outline: float
    """The share of its edge that lies on an ellipse."""
    ink: float
    ground: float
    """The grey levels of the pip, and of the die around it."""

    @property
    def is_light(self) -> bool:
        return self.ink > self.ground

    @property
    def contrast(self) -> float:
        return abs(self.ink - self.ground)

    @property
    def is_whole(self) -> bool:
        return self.outline >= 0.85

    @property
    def is_plain(self) -> bool:
        """Whether it is beyond doubt a pip that faces the camera. Those on a die's side look squashed."""
        return self.is_whole and abs(self.stretch) < 0.2 and 0.72 < self.radius / RADIUS < 1.3


def find_pips(grey: Picture, least_contrast: float = 0) -> list[Pip]:
    """Everything that may be a pip, in a float32 picture. The faces that they form sort out the rest."""
    fine = cv2.GaussianBlur(
        cv2.pyrDown(grey), (5, 5), 0.22 * RADIUS
    )  # Half size is enough for a first guess.
    darkness = cv2.GaussianBlur(fine, (9, 9), 0.38 * RADIUS) - fine
    least = max(least_contrast, LEAST_CONTRAST)
    dark = _trace(grey, 2 * _peaks(darkness, least), 1, least)
    light = _trace(grey, 2 * _peaks(-darkness, least), -1, least)
    # A glint bites a piece out of a pip. Wiping out thin bright things mends it, but may join it to the next.
    bitten = np.array([pip.at for pip in dark if not pip.is_whole])
    mended = _trace(cv2.morphologyEx(grey, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)), bitten, 1, least)
    return _distinct(dark + mended) + _distinct(light)


def sample(grey: Picture, points: NDArray[Any]) -> Picture:
    """The grey levels at a two-dimensional array of points."""
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    return cv2.remap(grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _peaks(strength: Picture, least_contrast: float) -> NDArray[Any]:
    highest = cv2.dilate(strength, np.ones((3, 3), np.uint8))
    found = np.flatnonzero((strength >= highest) & (strength > least_contrast / 7))
    found = found[np.argsort(-strength.flat[found])[:MOST_SPOTS]]
    y, x = np.divmod(found, strength.shape[1])
    return np.asarray(x + 1j * y)


def _trace(grey: Picture, spots: NDArray[Any], sign: int, least_contrast: float) -> list[Pip]:
    """Follow rays out of each spot to its edge, twice: a glint pushes the first guess off centre."""
    for least_outline in (0.4, 0.54):
        if not len(spots):
            return []
        points = spots.astype(np.complex64)[:, None] + _RAYS.ravel()
        rays = sign * sample(grey, points).reshape(-1, *_RAYS.shape)
        # Low quantiles and medians, so that neither a glint nor a neighbouring pip has a say.
        ink = _quantile(rays[:, 1:6].reshape(len(spots), -1), 0.3)
        ground = _quantile(rays[:, len(_STEPS) // 2 :].max(axis=1), 0.5)
        rays -= ((ink + ground) / 2)[:, None, None]
        bold = ground - ink > np.maximum(least_contrast, 0.3 * np.maximum(abs(ink), abs(ground)))
        spots, rays, ink, ground = spots[bold], rays[bold], ink[bold], ground[bold]
        shape, outline = _fit_ellipses(_edges(rays))
        radius = shape[:, 0]
        stretch = (shape[:, 3] + 1j * shape[:, 4]) / np.maximum(radius, 1)
        good = outline >= least_outline
        spots = (spots + shape[:, 1] + 1j * shape[:, 2])[good]

    columns = (column[good].tolist() for column in (radius, stretch, outline, sign * ink, sign * ground))
    return list(map(Pip, spots.tolist(), *columns))


def _distinct(spots: list[Pip]) -> list[Pip]:
    """The best tracing of each spot that has about the shape of a pip."""
    pips: list[Pip] = []
    for pip in sorted(spots, key=lambda pip: abs(pip.stretch) - pip.outline):
        is_pip_shaped = 0.62 < pip.radius / RADIUS < 1.45 and abs(pip.stretch) < 0.27
        if is_pip_shaped and all(abs(pip.at - other.at) > RADIUS for other in pips):
            pips.append(pip)
    return pips


def _quantile(rows: NDArray[Any], share: float) -> NDArray[Any]:
    return np.sort(rows)[:, int(share * rows.shape[1])]  # Far quicker than np.quantile on short rows.


def _edges(rays: NDArray[Any]) -> NDArray[Any]:
    """Where each ray rises through zero, nearest to a pip's radius. NaN where it never does."""
    inner, outer = rays[:, :-1], rays[:, 1:]
    rises = (inner < 0) & (outer >= 0)
    step = np.where(rises, _OFF_RADIUS, np.inf).argmin(axis=1, keepdims=True)
    below, above = (np.take_along_axis(side, step, 1)[:, 0] for side in (inner, outer))
    edges = _STEP * (step[:, 0] - below / np.maximum(above - below, 1e-6))
    return np.where(rises.any(axis=1), edges, np.nan)


def _fit_ellipses(edges: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each spot's terms of `_OUTLINE`, and the share of its rays that agree with them."""
    found = ~np.isnan(edges)
    edges = np.nan_to_num(edges)
    weights = found.astype(float)
    for _ in range(3):
        normal = (weights @ _PRODUCTS).reshape(-1, 5, 5) + 0.01 * np.eye(5)
        shape = np.linalg.solve(normal, ((weights * edges) @ _OUTLINE)[:, :, None])[:, :, 0]
        miss = abs(edges - shape @ _OUTLINE.T) / (0.15 * RADIUS)
        weights = found / (1 + np.square(miss * miss))
    return shape, (found & (miss < 1)).mean(axis=1)
