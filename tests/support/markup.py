"""Reading the markup of a page, without a browser."""

import html
import re


def section(page, name):
    return re.search(rf'<section id="{name}".*?</section>', page.read_text("utf-8"), re.S)[0]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def rows(markup):
    """A table's rows, by their first cell."""
    found = [
        [words(cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row, re.S)]
        for row in re.findall(r"<tr\b.*?</tr>", markup, re.S)
    ]
    return {cells[0]: cells[1:] for cells in found}


def commands(markup):
    found = re.findall(r"<code [^>]*>(.*?)</code>", markup)
    return [html.unescape(re.sub("</?span>", "", code)) for code in found]
