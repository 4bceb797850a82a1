"""Looking inside a classifier: how well it does, why it answers so, and the numbers of a step."""
