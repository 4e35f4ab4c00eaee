import subprocess

import pr_cli
from pr_cli.processes.python import command_for


def test_a_child_runs_our_pr_cli_though_another_now_comes_first(tmp_path, monkeypatch):
    (tmp_path / "pr_cli").mkdir()
    (tmp_path / "pr_cli" / "__init__.py").touch()
    (tmp_path / "probe.py").write_text("import pr_cli\ndef serve(): print(pr_cli.__file__)")
    monkeypatch.syspath_prepend(tmp_path)
    child = subprocess.run(command_for("probe"), capture_output=True, text=True, check=True)
    assert child.stdout.strip() == pr_cli.__file__
