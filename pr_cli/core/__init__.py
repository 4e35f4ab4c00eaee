"""The rules of the game, on small integers and with no I/O. Private.

These files are compiled by mypyc and run unchanged without it. `i64` wraps when compiled and grows
when interpreted, so no value here may leave the 64-bit range. A conditional expression that mixes
an `i64` with a plain `int` compiles to slow boxed code, which is why some constants are typed.

Comments cite the rule ids of docs/rules.md.
"""
