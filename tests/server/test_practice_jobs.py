"""What the host's workers do for practice."""

from datetime import date

import attrs
from support.hosting import with_practice_sample

from pr_cli.server.coaching import practice_jobs
from pr_cli.server.record import FormerHolder
from pr_cli.server.storage import Storage


def own_seat(folder):
    id, storage = with_practice_sample(folder)["id"], Storage(folder)
    return practice_jobs.OwnSeat(
        storage.record(id), 0, storage.log_path(id), storage.practice_path(id, 0)
    )


def test_a_damaged_progress_file_is_named_and_left_out_and_left_alone(tmp_path, capsys):
    own = own_seat(tmp_path)
    own.file.write_text('{"format": 9}')
    assert practice_jobs.overview([own], date.today())["due"] == 0
    assert own.file.name in capsys.readouterr().err
    assert own.file.read_text() == '{"format": 9}'


def test_only_a_person_who_had_a_seat_throughout_practises_its_mistakes(tmp_path):
    record = own_seat(tmp_path).record
    assert record.practising_seats == [0]
    assert attrs.evolve(record, former=(FormerHolder(0, "Ben", 2),)).practising_seats == []
    assert record.with_holder(0, record.seats[0]._replace(is_program=True)).practising_seats == []
