"""The game in words: the board, decisions, what has happened, the rules and results.

These modules return text and print nothing. The text has no colour unless a caller passes the style
for it, from `util/styles.py`.
"""
