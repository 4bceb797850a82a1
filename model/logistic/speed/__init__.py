"""What only makes the method fast. None of it changes where the minimum is."""
