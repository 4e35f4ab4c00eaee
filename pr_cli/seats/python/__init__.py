"""Python bots: importing them, and running them inside our own process.

An isolated bot's process uses the same modules to import its bot and to word its errors.
"""
