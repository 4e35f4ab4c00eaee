"""The wire protocol is as its page says."""

import re
from pathlib import Path

from support.commands import PYTHON, run_program
from support.docs import blocks, page
from support.hosting import new_table

from pr_cli import server
from pr_cli.server.client_requests import _ANSWERS


def test_the_client_shown_plays_a_game(host):
    link = new_table(host, "open", "greedy")
    ran = run_program([*PYTHON, "-c", blocks("wire", "python")[0], link])
    assert f'"scores":{ran.out.strip().replace(" ", "")}' in host.log(link).read_text()
    assert re.fullmatch(r"\[\d+, \d+\]\n", ran.out)


def test_every_request_and_code_is_listed():
    source = "".join(path.read_text("utf-8") for path in Path(server.__file__).parent.rglob("*.py"))
    codes = set(re.findall(r'Refused\("([a-z-]+)"', source))
    assert len(codes) > 10
    unlisted = {*codes, *_ANSWERS} - set(re.findall(r"`([a-z-]+)`", page("wire")))
    assert unlisted == {"check", "preview", "story"}  # which only our own page sends


def test_the_nginx_recipe_keeps_addresses_out_of_both_logs():
    whole_server = blocks("hosting", "nginx")[0].partition("location")[0]
    assert "access_log off;" in whole_server and "error_log /dev/null;" in whole_server
