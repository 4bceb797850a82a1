"""Logistic regression as a course would write it. The tests hold the rest of this package equal to it.

X has a row for each of m examples. W has a column of weights for each class, and b a bias for each.
y has a column for each class too: 1 for the examples of that class, else 0. Two classes need one column.
`link` is `sigmoid` or `softmax`. `l2` and `l1` are the penalty's λ/m.
"""

from collections.abc import Callable, Iterable

import numpy as np

Array = np.ndarray
Link = Callable[[Array], Array]


def sigmoid(z: Array) -> Array:
    p: Array = 1 / (1 + np.exp(-z))
    return p


def softmax(z: Array) -> Array:
    shares = np.exp(z - z.max(axis=1, keepdims=True))  # the same p, but nothing overflows
    p: Array = shares / shares.sum(axis=1, keepdims=True)
    return p


def cost(X: Array, y: Array, W: Array, b: Array, link: Link, l2: float = 0, l1: float = 0) -> float:
    """The mean of −ln(the probability given to the label), plus the penalty."""
    z = X @ W + b
    # −y ln p − (1 − y) ln(1 − p) is ln(1 + e^z) − y z, which stays finite where p rounds to 0 or 1.
    totals = np.logaddexp.reduce(z, axis=1) if link is softmax else np.logaddexp(0, z)  # softmax: ln Σ e^z
    return float((totals.sum() - (y * z).sum()) / len(X) + l2 / 2 * (W**2).sum() + l1 * np.abs(W).sum())


def gradient(X: Array, y: Array, W: Array, b: Array, link: Link, l2: float = 0) -> tuple[Array, Array]:
    """The cost's slope with respect to W, and to b. The sigmoid and softmax give the same formula."""
    p = link(X @ W + b)
    return X.T @ (p - y) / len(X) + l2 * W, (p - y).mean(axis=0)


def descent_step(
    X: Array, y: Array, W: Array, b: Array, link: Link, rate: float, l2: float = 0, l1: float = 0
) -> tuple[Array, Array]:
    dW, db = gradient(X, y, W, b, link, l2)
    W, b = W - rate * dW, b - rate * db
    # L1 has no slope at zero. It moves each weight towards zero instead, and stops it there.
    return np.sign(W) * np.maximum(np.abs(W) - rate * l1, 0), b


def descend(
    X: Array, y: Array, link: Link, rate: float, batches: Iterable[Array], l2: float = 0, l1: float = 0
) -> tuple[Array, Array]:
    """A step for each batch of rows: all of them (batch descent), a few (mini-batch), or one (stochastic)."""
    W, b = np.zeros((X.shape[1], y.shape[1])), np.zeros(y.shape[1])
    for rows in batches:
        W, b = descent_step(X[rows], y[rows], W, b, link, rate, l2, l1)
    return W, b


def newton_step(X: Array, y: Array, W: Array, b: Array, link: Link, l2: float = 0) -> tuple[Array, Array]:
    """To the bottom of the parabola that fits the cost here: solve H · step = gradient."""
    p, (n, K) = link(X @ W + b), W.shape
    X1 = np.column_stack([X, np.ones(len(X))])  # the bias is the weight of a feature that is always 1
    # For each example, how p moves with z: p(1 − p) for each sigmoid, and diag(p) − p pᵀ for softmax.
    S = p[:, :, None] * (np.eye(K) - p[:, None, :]) * (1 if link is softmax else np.eye(K))
    H = np.einsum("mi,mj,mkl->ikjl", X1, X1, S).reshape((n + 1) * K, -1) / len(X)
    H += np.diag([l2] * (n * K) + [0] * K)
    # Least squares, since adding the same to every class changes no softmax, and so H can be singular.
    step = np.linalg.lstsq(H, np.vstack(gradient(X, y, W, b, link, l2)).ravel())[0].reshape(n + 1, K)
    return W - step[:-1], b - step[-1]
