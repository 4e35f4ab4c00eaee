"""The coach's advice and reasons, put into words."""
