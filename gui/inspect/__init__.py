"""The views that explain the model."""
