"""Finding a seat's bot: the spelling of a seat, the bot's files, and their hashes."""
