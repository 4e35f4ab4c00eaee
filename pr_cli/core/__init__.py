"""The rules of the game, on small integers and with no I/O. This package is private.

Start with state.py, which has the `State` and the `Step`, and flow.py, which runs the steps. Each
role has a module with its steps and the effects of its buildings. Comments cite the rule ids of
docs/rules.md, such as CAP-6. A "set" is the bits of one integer (bits.py), and "the player" is the
one who is to act, unless a parameter says otherwise.

These files are compiled by mypyc and run unchanged without it. `i64` wraps when compiled and grows
when interpreted, so no value here may leave the 64-bit range. A conditional expression that mixes
an `i64` with a plain `int` compiles to slow boxed code, which is why some constants are typed.
"""
