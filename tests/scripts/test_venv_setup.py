"""What the steps that set up .venv show. Stdout must stay empty, since it may belong to a game."""

import sys

import pytest
import venv_setup


def test_a_long_step_reports_its_progress_on_stderr(capfd, monkeypatch):
    monkeypatch.setattr(venv_setup, "_PROGRESS_INTERVAL_SECONDS", 0.01)
    venv_setup._run("waiting", sys.executable, "-c", "import time; print('noise'); time.sleep(0.5)")
    out, err = capfd.readouterr()
    first, *later = err.splitlines()
    assert (out, first) == ("", "pr-cli: waiting...")
    assert {line.split(" (")[0] for line in later} == {"pr-cli: still waiting"}


def test_a_failed_step_shows_its_output_and_is_not_stamped(capfd, monkeypatch, tmp_path):
    monkeypatch.setattr(venv_setup, "VENV", tmp_path)
    (tmp_path / "step.stamp").write_text("inputs")
    assert venv_setup._is_done("step", "inputs")
    with pytest.raises(SystemExit, match="2"), venv_setup._stamping("step", "inputs"):
        venv_setup._run("trying", sys.executable, "-c", "print('the cause'); exit(1)")
    out, err = capfd.readouterr()
    assert out == ""
    assert err.endswith("the cause\n\npr-cli: trying failed; the end of its output is above\n")
    assert not venv_setup._is_done("step", "inputs")
