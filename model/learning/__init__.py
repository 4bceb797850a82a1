"""How the weights are found. Read in this order: losses, objective, descent, newton, lbfgs, training."""
