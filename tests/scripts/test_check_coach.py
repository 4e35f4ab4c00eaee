import attrs
import check_coach
import pytest
from click.testing import CliRunner
from support.endgames import BUILDING, blank_network  # noqa: F401 (a fixture)
from support.logs import game_log, saved

pytestmark = pytest.mark.usefixtures("blank_network")


def blunder(tmp_path):
    return saved(tmp_path / "log", game_log(["Ann", "Ben"], position=BUILDING, moves=["pass"]))


def test_a_plain_blunder_holds_up_and_its_blind_case_has_no_verdict(monkeypatch, tmp_path):
    monkeypatch.setattr("pr_cli.coach.advice.DEFAULT_PLAYOUTS", 200)
    files = [tmp_path / "questions", tmp_path / "answers"]
    arguments = [blunder(tmp_path), "--playouts", 40, "--blind", *files]
    ran = CliRunner().invoke(check_coach.main, list(map(str, arguments)))
    assert (ran.exit_code, ran.output.count("1 of 1 (100.0%)")) == (0, 4)
    questions, answers = (file.read_text("utf-8") for file in files)
    assert f"{answers.split()[1]}: build " in questions
    assert "to win" not in questions


def test_a_reversed_reason_or_verdict_does_not_hold_up(tmp_path):
    [case] = check_coach.mistakes_in([blunder(tmp_path)], 40)
    why = case.why._replace(better=case.why.other, other=case.why.better)
    assert check_coach.held_up(case._replace(why=why)) == [False]
    assert check_coach.argues_against(case) == [False]
    assert check_coach.argues_against(case._replace(why=check_coach.swapped(case.why))) == [True]
    mistake = attrs.evolve(case.mistake, played=case.mistake.better, better=case.mistake.played)
    assert check_coach.longer_cost(case._replace(mistake=mistake), 40)[0] == -1
