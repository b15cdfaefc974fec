"""t-SNE (van der Maaten and Hinton, 2008) over each point's nearest neighbours, with NumPy alone.

Neighbours attract each other. All points repel each other, which is summed on a mesh by Fourier transforms,
so that a step costs about as much as there are points. A library for this would double the installation.
"""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Plane = NDArray[np.complex128]  # a point or a force is one complex number

PERPLEXITY = 8
STEPS = 400
# At first neighbours attract much more, so that clumps can pass through each other.
_EARLY_STEPS, _EXAGGERATION = 150, 12
_FEWEST_FOR_MESH = 400
_CELLS = (64, 128, 192, 256, 384)  # along a side of the mesh; transforms of these lengths are quick
_CELLS_A_POINT = 6
_CELL_GROWTH = 1.1  # cells widen in steps, so that the kernels can be kept


def embed(neighbours: NDArray[np.int64], distances: Floats, start: Floats) -> Floats:
    """A row of `neighbours` has the rows of a point's nearest, and that of `distances` how far they are."""
    count = len(start)
    affinities = _affinities(distances) / (2 * count)
    rate = max(count / _EXAGGERATION, 40)
    points = start[:, 0] + 1j * start[:, 1]
    speeds, gains = np.zeros(2 * count), np.ones(2 * count)
    for step in range(STEPS):
        is_early = step < _EARLY_STEPS
        forces = _forces(points, neighbours, affinities * (_EXAGGERATION if is_early else 1)).view(np.float64)
        gains = np.where(forces * speeds > 0, gains + 0.2, gains * 0.8).clip(min=0.01)
        speeds = (0.5 if is_early else 0.8) * speeds + rate * gains * forces
        points += speeds.view(np.complex128)
    return np.column_stack([points.real, points.imag])


def _affinities(distances: Floats) -> Floats:
    """Shares that fall with distance, just so fast that a row has `PERPLEXITY` neighbours in effect."""
    beyond = distances**2 - (distances**2).min(axis=1, keepdims=True)
    exponents = np.zeros((len(distances), 1))
    for halving in range(20):
        shares: Floats = np.exp(-beyond * 2**exponents)
        shares /= shares.sum(axis=1, keepdims=True)
        entropy = -(shares * np.log(shares.clip(min=1e-30))).sum(axis=1, keepdims=True)
        exponents += np.sign(entropy - math.log(PERPLEXITY)) * 8 / 2**halving
    return shares


def _forces(points: Plane, neighbours: NDArray[np.int64], affinities: Floats) -> Plane:
    apart = points[neighbours] - points[:, None]
    pulls = apart * (affinities / (1 + apart.real**2 + apart.imag**2))
    pushes, total = _pushes(points) if len(points) < _FEWEST_FOR_MESH else _mesh_pushes(points)
    forces: Plane = pushes / total + pulls.sum(axis=1)
    np.subtract.at(forces, neighbours.ravel(), pulls.ravel())
    return forces


def _pushes(points: Plane) -> tuple[Plane, float]:
    """How each point is pushed by all others, and how close all pairs are in sum."""
    apart = points[:, None] - points
    closeness = 1 / (1 + apart.real**2 + apart.imag**2)
    return (apart * closeness**2).sum(axis=1), closeness.sum() - len(points)


def _mesh_pushes(points: Plane) -> tuple[Plane, float]:
    """The same as `_pushes`, but that points in one cell hardly push each other."""
    cells = next((side for side in _CELLS if side * side >= _CELLS_A_POINT * len(points)), _CELLS[-1])
    offsets = points - complex(points.real.min(), points.imag.min())
    extent = max(offsets.real.max(), offsets.imag.max(), 1e-9)
    width = _CELL_GROWTH ** math.ceil(math.log(extent / (cells - 2), _CELL_GROWTH))
    (right, column), (up, row) = np.modf(offsets.real / width), np.modf(offsets.imag / width)
    # A point is shared among the corners of its cell. The mesh is padded, as transforms wrap around.
    side = 2 * cells
    corners = (column * side + row).astype(np.int64) + np.array([[0], [1], [side], [side + 1]])
    shares = np.array([(1 - right) * (1 - up), (1 - right) * up, right * (1 - up), right * up])
    density = np.bincount(corners.ravel(), shares.ravel(), side * side).reshape(side, side)
    spectrum = np.fft.fft2(density)
    closeness, push = _kernels(side, width)
    own = len(points) / (1 + 2 * width**2 / 3)  # about what the points add by being close to themselves
    total = ((spectrum.real**2 + spectrum.imag**2) * closeness).sum() / side**2 - own
    field = np.fft.ifft2(spectrum * push)
    return (field.take(corners) * shares).sum(axis=0), max(total, own / 10)


@lru_cache(maxsize=2)
def _kernels(side: int, width: float) -> tuple[Floats, Plane]:
    """The transforms of how close two corners of the mesh are, and of how one pushes the other."""
    steps = np.fft.fftfreq(side, 1 / side) * width
    apart = steps[:, None] + 1j * steps
    closeness = 1 / (1 + apart.real**2 + apart.imag**2)
    return np.fft.fft2(closeness).real, np.fft.fft2(apart * closeness**2)
