"""The `--lang` option, for the commands whose output is translated."""

import os
import sys

import click

from pr_cli.util.errors import InputError
from pr_cli.util.language import ENGLISH, in_language, language_of, languages
from pr_cli.util.spelling import quoted

_LANGUAGE_VARIABLE = "PR_CLI_LANG"
_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")


def _language_of_locale() -> str:
    """Return the code of the language that the locale asks for, or English if we lack it.

    As in gettext, the preferences in LANGUAGE come first, unless the locale is C or POSIX.
    """
    locale = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "C")
    if locale.partition(".")[0] in ("C", "POSIX"):
        return ENGLISH
    tags = [*os.environ.get("LANGUAGE", "").split(":"), locale]
    return next(filter(None, map(language_of, filter(None, tags))), ENGLISH)


def chosen_language(option: str | None) -> str:
    """Return the code of the language to use, given `option`, the value of `--lang` or None.

    Without the option, PR_CLI_LANG decides. Without that, a terminal gets the locale's language,
    and a pipe or a file gets English. An unknown language in the option or the variable raises
    InputError.
    """
    source, tag = "--lang", option
    if tag is None:
        source, tag = _LANGUAGE_VARIABLE, os.environ.get(_LANGUAGE_VARIABLE, "").strip() or None
    if tag is None:
        return _language_of_locale() if sys.stdout and sys.stdout.isatty() else ENGLISH
    code = language_of(tag)
    if code is None:
        known = ", ".join(languages())
        raise InputError(f"{source}: there is no language {quoted(tag)}; there are {known}")
    return code


def _apply_language(context: click.Context, _option: click.Parameter, option: str | None) -> None:
    """Switch to the language of `option`, or of an earlier `--lang`, until the command ends."""
    stated = context.meta.get("lang") if option is None else option
    # Some releases of click never close the command's own context if a later option is refused.
    context.find_root().with_resource(in_language(chosen_language(stated)))


def _remember_language(
    context: click.Context, _option: click.Parameter, option: str | None
) -> None:
    """Store `option`, a `--lang` given before the subcommand, for `_apply_language`."""
    context.meta["lang"] = option


# This option passes no parameter to the command. It sets the language while the command runs.
language_option = click.option(
    "--lang",
    metavar="CODE",
    callback=_apply_language,
    expose_value=False,
    help=f"The language of the output, such as nl for Dutch. The default is ${_LANGUAGE_VARIABLE}, "
    "or else the system's language on a terminal, and English elsewhere.",
)

# This one is for the main command, so that `pr-cli --lang nl play` means `pr-cli play --lang nl`.
early_language_option = click.option(
    "--lang", callback=_remember_language, expose_value=False, hidden=True
)
