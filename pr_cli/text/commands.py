"""Parts of the `pr-cli` commands that we print for users to copy."""

import sys

from pr_cli.api.rules import Rules


def memory_capped(line: str, memory: int | None) -> str:
    """Return the shell command `line`, wrapped in a `ulimit` of `memory` bytes.

    The line is returned unchanged if `memory` is None, and on Windows, which has no `ulimit`.
    """
    return f"(ulimit -d {memory // 1024}; {line})" if memory and sys.platform != "win32" else line


def rule_flags(rules: Rules) -> list[str]:
    """Return the command-line options that select `rules`, such as ["--nobles"]."""
    buildings = rules.buildings if isinstance(rules.buildings, str) else ",".join(rules.buildings)
    flags = {"--nobles": rules.nobles, "--balanced": rules.balanced}
    flags |= {"--open-scores": rules.open_scores, f"--buildings={buildings}": buildings != "base"}
    house = [f"--set={key}={figure}" for key, figure in rules.house.items()]
    return [*(flag for flag, is_on in flags.items() if is_on), *house]
