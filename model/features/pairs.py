"""Products of a digit's broad traits, so that one weight can say "this slope, but only with that loop".

A trait is one of the main ways in which the direction features of MNIST's training images vary. With
their products a linear model can hold several unlike forms of one digit, such as a plain and a hooked 1.
"""

from functools import cache

import numpy as np

from model.base.arrays import Floats, as_floats
from resources import FOLDER

TRAITS = 24
WIDTH = TRAITS * (TRAITS + 1) // 2
LENGTH = 5  # of a typical image's products, beside the direction features' 10
PATH = FOLDER / "traits.npy"  # saved models depend on it, so it must never change

_pairs = cache(np.triu_indices)


def products(directions: Floats, traits: Floats | None = None) -> Floats:
    amounts = directions @ (_traits() if traits is None else traits)
    return of_each_pair(amounts)


def of_each_pair(amounts: Floats) -> Floats:
    first, second = _pairs(amounts.shape[1])
    return as_floats(amounts.take(first, 1) * amounts.take(second, 1))


def as_matrix(weights: Floats) -> Floats:
    """The symmetric W for which the weighted products add up to tᵀ W t."""
    upper = np.zeros((TRAITS, TRAITS), np.float32)
    upper[_pairs(TRAITS)] = weights
    return as_floats((upper + upper.T) / 2)


def shared_out(weights: Floats, directions: Floats) -> Floats:
    """One image's weighted products, divided exactly among the direction features that they came from."""
    return directions * (_traits() @ (as_matrix(weights) @ (directions @ _traits())))


def find_traits(directions: Floats, count: int = TRAITS) -> Floats:
    """Features × traits: principal components at right angles to the mean, part of the way to whitened."""
    mean = directions.mean(0) / np.linalg.norm(directions.mean(0))
    variances, components = np.linalg.eigh(np.cov((directions - np.outer(directions @ mean, mean)).T))
    traits = as_floats(components / variances.clip(1e-12) ** 0.25)[:, ::-1][:, :count]
    return as_floats(traits * np.sqrt(LENGTH / np.linalg.norm(products(directions, traits), axis=1).mean()))


@cache
def _traits() -> Floats:
    return as_floats(np.load(PATH))
