"""A command's checks as JUnit XML and as Markdown, the two formats that CI services show.

Any part of a check may hold a bot's text, such as its name or its traceback. None of it may become
markup, so the XML is built by a library, and the Markdown has it only inside code.
"""

import re
from collections.abc import Sequence

from pr_cli.util.checks import Check
from pr_cli.util.text import safe


def junit_xml(title: str, checks: Sequence[Check], output: str, seconds: float) -> str:
    """Return a JUnit report with one suite named `title`, and a test case for each of `checks`.

    `output` is the command's results as plain text, and `seconds` is how long the command took.
    """
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    # XML cannot hold control characters even as entities, so `safe` spells them out.
    totals = {
        "name": safe(title),
        "tests": str(len(checks)),
        "failures": str(sum(not check.passed for check in checks)),
        "errors": "0",
        "time": f"{seconds:.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals)
    for check in checks:
        case = SubElement(suite, "testcase", classname=safe(title), name=safe(check.name))
        if check.passed:
            body = SubElement(case, "system-out")
        else:
            body = SubElement(case, "failure", message=safe(check.message))
        body.text = safe(f"{check.message}\n{check.details}".rstrip(), multiline=True)
    SubElement(suite, "system-out").text = safe(output, multiline=True)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def markdown_summary(title: str, checks: Sequence[Check], output: str) -> str:
    """Return a section of Markdown named `title`, with `checks` and then the plain text `output`.

    It begins with a line end, so that it can be appended to any other Markdown.
    """
    outcome = "Passed" if all(check.passed for check in checks) else "Failed"
    lines = [
        f"- {'passed' if check.passed else '**failed**'} {_code(check.name)}: "
        + _code(check.message)
        for check in checks
    ]
    texts = [*(check.details for check in checks), output]
    blocks = [_code_block(text) for text in texts if text]
    return "\n" + "\n\n".join([f"### {outcome}: {_code(title)}", "\n".join(lines), *blocks]) + "\n"


def _code(text: str) -> str:
    """Return `text` as inline code, on one line."""
    ticks = _backticks_around(text, 1)
    padding = " " if "`" in text else ""  # Markdown drops one space at each end.
    return f"{ticks}{padding}{safe(text)}{padding}{ticks}"


def _code_block(text: str) -> str:
    fence = _backticks_around(text, 3)
    return f"{fence}text\n{safe(text, multiline=True).rstrip()}\n{fence}"


def _backticks_around(text: str, minimum: int) -> str:
    """Return at least `minimum` backticks, and more than `text` has in a row anywhere."""
    return "`" * max([minimum, *(len(run) + 1 for run in re.findall("`+", text))])
