import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest
from support.docs import ROOT


@pytest.mark.parametrize(
    ("module", "options", "path", "notes"),
    [
        (f"bits{EXTENSION_SUFFIXES[0]}", [], "../installed", 1),
        ("bits.py", [], "../installed", 0),
        (f"bits{EXTENSION_SUFFIXES[0]}", [], ".:../installed", 0),
        (f"bits{EXTENSION_SUFFIXES[0]}", ["-P"], "../installed", 0),
    ],
    ids=["hidden", "not compiled", "asked for", "a child of ours"],
)
def test_a_checkout_says_when_it_hides_a_compiled_build(tmp_path, module, options, path, notes):
    checkout, core = tmp_path / "checkout", tmp_path / "installed" / "pr_cli" / "core"
    shutil.copytree(ROOT / "pr_cli" / "util", checkout / "pr_cli" / "util")
    shutil.copy(ROOT / "pr_cli" / "__init__.py", checkout / "pr_cli")
    (checkout / "setup.py").touch()
    core.mkdir(parents=True)
    (core / module).touch()
    script = "import sys; sys.path.insert(0, ''); import pr_cli, pr_cli.util"
    command = [sys.executable, "-S", *options, "-c", script]
    ran = subprocess.run(
        command, cwd=checkout, env={"PYTHONPATH": path}, capture_output=True, check=True
    )
    assert ran.stderr.count(b"\n") == ran.stderr.count(b"hides the compiled build") == notes
