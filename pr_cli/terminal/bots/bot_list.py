"""The body of `bots`, which lists the shipped bots and those in the current folder.

Their source is parsed, and none of it is run.
"""

import ast
import warnings
from pathlib import Path

from pr_cli.seats.loading.spec import SHIPPED
from pr_cli.seats.python.importing import shipped_folder
from pr_cli.util.files import MAX_LINE
from pr_cli.util.tables import table
from pr_cli.util.text import WIDTH, safe, width_of, wrapped

_MIN_DESCRIPTION_WIDTH = 30  # columns for a description, however long the names are


def bot_table() -> str:
    """Return a table of the shipped bots and those in the current folder, with what each does."""
    paths = {name: shipped_folder() / f"{module}.py" for name, module in SHIPPED.items()}
    paths |= {safe(path.name): path for path in sorted(Path().glob("*.py"))}
    bots = {name: about for name, path in paths.items() if (about := _about(path)) is not None}
    width = max(WIDTH - 2 - max(map(width_of, bots)), _MIN_DESCRIPTION_WIDTH)
    rows = [
        (name, "\n".join([wrapped(safe(line), width) for line in about]))
        for name, about in bots.items()
    ]
    return table(rows, ("bot", "what it does"), align="ll")


def _about(path: Path) -> list[str] | None:
    """Return the lines that describe the bot in the file `path`.

    They are the first paragraph of the file's docstring, and the bot's parameters if it has any.
    Return None if the file cannot be read or parsed, or defines neither `Bot` nor `choose`.
    """
    try:
        if not path.is_file() or path.stat().st_size > MAX_LINE:
            return None
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return None
    bot = _defined(module, "Bot") or _defined(module, "choose")
    if bot is None:
        return None
    summary = " ".join((ast.get_docstring(module) or "").partition("\n\n")[0].split())
    takes = _defined(bot, "__init__") if isinstance(bot, ast.ClassDef) else bot
    parameters = _parameters(takes.args) if isinstance(takes, ast.FunctionDef) else []
    return [summary, *([f"Parameters: {', '.join(parameters)}"] if parameters else [])]


def _defined(scope: ast.Module | ast.ClassDef, name: str) -> ast.ClassDef | ast.FunctionDef | None:
    """Return the class or function `name` that is defined directly in `scope`, or None."""
    definitions = (node for node in scope.body if isinstance(node, ast.ClassDef | ast.FunctionDef))
    return next((node for node in definitions if node.name == name), None)


def _parameters(arguments: ast.arguments) -> list[str]:
    """Return a bot's parameters among `arguments`, each with its default unless that is None.

    The first argument is left out, since it is `self` or the view.
    """
    names = [each.arg for each in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)]
    given = [*arguments.defaults, *arguments.kw_defaults]
    defaults = ["None"] * (len(names) - len(given)) + [
        ast.unparse(node) if node else "None" for node in given
    ]
    pairs = list(zip(names, defaults, strict=True))[1:]
    return [name if default == "None" else f"{name}={default}" for name, default in pairs]
