import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.commands import PR_CLI, PYTHON, invoke, run, run_program, started

from pr_cli import __version__
from pr_cli.api.is_compiled import COMPILED
from pr_cli.cli import main

GAME = ["play", "random", "random", "--no-log", "--seed", "1"]


def test_the_version_says_which_core_is_running():
    core = "compiled" if COMPILED else "interpreted"
    assert invoke("--version").out == f"pr-cli {__version__} ({core} core)\n"


@pytest.mark.parametrize(("compiled", "lines"), [(True, 0), (False, 1)])
def test_an_uncompiled_core_says_so_once_on_stderr(monkeypatch, compiled, lines):
    monkeypatch.setattr(main, "COMPILED", compiled)
    stderr = CliRunner().invoke(main.cli, ["rules", "harbor"]).stderr
    assert stderr.count("\n") == stderr.count("not compiled") == lines


def test_an_unknown_command_gets_the_nearest():
    assert invoke("plya") == (2, "", "error: unknown command 'plya'; did you mean 'play'?\n")


def test_a_closed_pipe_ends_quietly():
    command = [*PR_CLI, "play", "human", *GAME[2:]]
    with started(command, stdin=subprocess.PIPE, text=False) as process:
        process.stdout.readline()
        process.stdout.close()
        _, stderr = process.communicate(b"1\n" * 9)
    assert (process.returncode, stderr.count(b"\n")) == (141, 0 if COMPILED else 1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PR_CLI, *GAME], stdout=full, stderr=subprocess.PIPE, check=False)
    assert done.returncode == 2
    assert done.stderr.endswith(b"no space left on device\n")


def test_a_name_that_the_terminal_cannot_encode_is_spelled_out(tmp_path):
    game = ["play", "Zoł=random", *GAME[2:], "--format", "quiet"]
    assert run(*game, cwd=tmp_path, env={"PYTHONIOENCODING": "latin-1"}).out.startswith(
        r"P1 Zo\u0142 "
    )


def modules_loaded(*arguments):
    script = f"""
import sys
from pr_cli.cli.main import cli
cli({list(arguments)}, standalone_mode=False)
print(*sys.modules)
"""
    return run_program([*PYTHON, "-c", script]).out.split()


def test_a_game_of_bots_with_tables_loads_no_prompt_and_no_catalog():
    loaded = modules_loaded(*GAME)
    assert "pr_cli.prompt.narrator" in loaded
    assert {"pr_cli.prompt.prompt", "pr_cli.util.catalogs"} & set(loaded) == set()


def test_a_quiet_game_of_bots_loads_nothing_that_it_does_not_need():
    loaded = modules_loaded(*GAME, "--format", "quiet")
    heavy = {
        "tabulate",
        "gzip",
        "prompt_toolkit",
        "subprocess",
        "jinja2",
        "tqdm",
        "pr_cli.table.events",
    }
    heavy |= {"ctypes", "cloudpickle"}
    assert "pr_cli.seats.loop" in loaded
    assert heavy & set(loaded) == set()
