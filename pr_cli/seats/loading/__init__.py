"""Finding a seat's bot: reading what the user typed for it, and finding and hashing its files."""
