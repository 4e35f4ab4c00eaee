"""Which build of the core is running."""

from pr_cli.core import bits

COMPILED = not bits.__file__.endswith(".py")
