"""What the panels share: controls, painting, words, the theme and the workers."""
