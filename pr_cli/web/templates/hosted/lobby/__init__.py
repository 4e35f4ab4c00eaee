"""The lobby, where a visitor starts a game against bots, makes a table or picks one."""
