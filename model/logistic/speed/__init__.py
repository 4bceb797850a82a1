"""What makes the method fast. None of it moves the minimum.

Where there is no minimum, the preconditioner does shape the model; see `Objective.lean_to_descent`.
"""
