"""The results of many games, as tables for people and as data for programs."""
