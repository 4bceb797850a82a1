"""Logistic regression on plain arrays. Start with textbook.py, which is the whole method on one page.

    losses.py           scores → probabilities, what a wrong one costs, and p − y
    penalties.py        L2 and L1
    objective.py        the cost, its gradient and its Hessian: the loss over all examples, plus the penalty
    solvers/            the ways down: descent, mini-batch descent, Newton's method and L-BFGS
    hyperparameters.py  the choices among all those
    fit.py              from arrays and hyperparameters to snapshots of the steps
    speed/              what makes it fast; the method can be read without it

There are m examples, n features and K rows of weights: one for each class, or one for two classes.

    features    X   m × n   a row for each example, ending in a 1; float32 or float64
    parameters  Θ   K × n   a row of weights for each class, ending in its bias
    scores      z   K × m   Θ Xᵀ; the probabilities p and the targets y have this shape too

In the textbook's terms Θ is [Wᵀ | b], and the strength λ is m times its `l2` or `l1`. The *gradient* is that
of all that is smooth in the cost. The *slope* is the steepest way up, which differs from it only under L1.

K sigmoids are K separate *problems*: each has its own cost, and its own step length. Softmax is one problem.
So a cost, an inner product or a step length is a column, with one entry for each problem.

References are to Nocedal and Wright, Numerical Optimization, 2nd edition, unless they say otherwise.
"""
