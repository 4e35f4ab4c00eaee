"""Tournaments: ranking a folder of bots, where each run plays only the games that are missing."""
