"""`COMPILED` says whether the core is the compiled build, and not the interpreted source."""

from pr_cli.core import bits

COMPILED = not bits.__file__.endswith(".py")
