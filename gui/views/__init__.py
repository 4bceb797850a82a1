"""What the views of every area share: their tabs, their texts, and how they follow the state."""
