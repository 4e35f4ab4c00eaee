"""`--lang`, for the commands that players read."""

import os
import sys

import click

from pr_cli.util.errors import InputError
from pr_cli.util.language import ENGLISH, in_language, language_of, languages
from pr_cli.util.spelling import quoted

_VARIABLE = "PR_CLI_LANG"
_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")


def _locales_language() -> str:
    """As gettext has it, LANGUAGE lists preferences, which count in any locale but C."""
    locale = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "C")
    if locale.partition(".")[0] in ("C", "POSIX"):
        return ENGLISH
    tags = [*os.environ.get("LANGUAGE", "").split(":"), locale]
    return next(filter(None, map(language_of, filter(None, tags))), ENGLISH)


def chosen_language(option: str | None) -> str:
    source, tag = "--lang", option
    if tag is None:
        source, tag = _VARIABLE, os.environ.get(_VARIABLE, "").strip() or None
    if tag is None:
        return _locales_language() if sys.stdout and sys.stdout.isatty() else ENGLISH
    code = language_of(tag)
    if code is None:
        known = ", ".join(languages())
        raise InputError(f"{source}: there is no language {quoted(tag)}; there are {known}")
    return code


def _use(context: click.Context, _option: click.Parameter, option: str | None) -> None:
    stated = context.meta.get("lang") if option is None else option
    # Some releases of click never close the command's own context if a later option is refused.
    context.find_root().with_resource(in_language(chosen_language(stated)))


def _keep(context: click.Context, _option: click.Parameter, option: str | None) -> None:
    context.meta["lang"] = option


# Passes nothing: the command runs in the language.
language_option = click.option(
    "--lang",
    metavar="CODE",
    callback=_use,
    expose_value=False,
    help=f"The language, such as nl. By default {_VARIABLE}, or on a terminal the locale's.",
)

# For the group: `pr-cli --lang nl play` is `pr-cli play --lang nl`.
early_language_option = click.option("--lang", callback=_keep, expose_value=False, hidden=True)
