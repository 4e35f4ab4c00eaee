"""The file of practice: its format, and that nothing in it is ever lost."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest
from support.logs import saved

from pr_cli.coach.practice.progress_file import ProgressFile, progress_text
from pr_cli.coach.practice.record import GameSummary
from pr_cli.util.errors import InputError

pytestmark = pytest.mark.usefixtures("in_tmp_path")
SAMPLE = (Path(__file__).parent / "samples" / "format1.json").read_text(encoding="utf-8")
FILE = ProgressFile("progress.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_sample_of_format_1_opens_whole(encoding):
    saved(FILE.path, SAMPLE.replace("\n", "\r\n").encode(encoding))
    progress = FILE.read()
    assert next(iter(progress.games.values())) == GameSummary("easy", False, None)
    assert {each.due for each in progress.exercises.values()} == {None, date(2027, 1, 4)}
    assert json.loads(progress_text(progress)) == json.loads(SAMPLE)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "the file is empty"),
        (SAMPLE[:900], "not JSON"),
        ("[]", "expected an object"),
        ("{}", "format: expected"),
        ('{"format": 2, "novelty": 1}', "newer than this release reads .1.; upgrade"),
        (SAMPLE.replace("2027-01-04", "4/1/27"), r"exercises\[\d\].due: expected a day"),
        (SAMPLE.replace('"trap":["role', '"trap":["build'), r"exercises\[\d\].trap: "),
        (SAMPLE.replace('"governor":', '"governor":9'), r"exercises\[0\].position: governor"),
        (SAMPLE.replace('"names":[', '"names":["x",'), r"names: expected 3 names"),
        (SAMPLE.replace('"role":', '"role":-'), r"costs.role: expected a number of points"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(text, complaint):
    saved(FILE.path, text)
    with (
        pytest.raises(InputError, match=f"progress.json.*{complaint}"),
        FILE.changing() as progress,
    ):
        progress.learned.add("new")
    assert FILE.path.read_text() == text
    assert list(Path().iterdir()) == [FILE.path]


def test_an_interrupted_change_leaves_the_file_as_it_was():
    saved(FILE.path, SAMPLE)
    with pytest.raises(KeyboardInterrupt), FILE.changing() as progress:
        progress.games.clear()
        raise KeyboardInterrupt
    assert FILE.path.read_text() == SAMPLE


def test_no_change_is_lost_among_many_at_once():
    def learn(id):
        with FILE.changing() as progress:
            progress.learned.add(id)

    ids = set(map(str, range(24)))
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(learn, ids))
    assert FILE.read().learned == ids
