"""What has happened in a game, in words: single events, whole phases and the result."""
