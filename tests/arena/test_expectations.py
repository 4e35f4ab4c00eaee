import pytest

from pr_cli.api.outcome import Outcome
from pr_cli.arena.expectations import Expectation, parse_expectation
from pr_cli.arena.results import Results
from pr_cli.seats.loading.spec import parse_seats
from pr_cli.util.errors import InputError

BOTS = parse_seats(f"{name}=greedy" for name in ("new", "old", "1", "2", "0.9", "a>b"))


def results(won, lost):
    """Of new against old."""
    results = Results(None)
    for seed, winner in enumerate([0] * won + [1] * lost):
        ranks, none = (1 + winner, 2 - winner), (0, 0)
        outcome = Outcome(True, none, (winner,), ranks, 1, (), none, none, none, none, ())
        results.add(seed, ("new", "old"), outcome)
    return results


@pytest.mark.parametrize(
    ("won", "holding"),
    [(61, [">", ">="]), (59, [">=", "<="]), (41, [">=", "<="]), (39, ["<=", "<"])],
)
def test_of_100_games_a_lead_takes_60_and_anything_but_a_shown_loss_is_no_worse(won, holding):
    claims = [parse_expectation(f"new{sign}old", BOTS) for sign in (">", ">=", "<=", "<")]
    played = results(won, 100 - won)
    assert [claim.comparison for claim in claims if not claim.shortfall(played)] == holding


def test_a_missed_lead_gives_its_interval():
    assert parse_expectation("new>old", BOTS).shortfall(results(55, 45)) == (
        "expected new>old, but they win 55.0% and 45.0%, and the 95% interval of the difference "
        "is -9.5% to +28.8%: too close to call"
    )
    assert "but 2 played no game" in parse_expectation("new>=2", BOTS).shortfall(results(1, 1))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (" NEW > Old ", ("new", ">", "old")),
        ("1<2", ("1", "<", "2")),
        ("2>1", ("2", ">", "1")),
        ("2>=100%", ("2", ">=", 1)),
        ('new>"0.9"', ("new", ">", "0.9")),
        ("a>b>=.5", ("a>b", ">=", 0.5)),
        ("new<a>b", ("new", "<", "a>b")),
    ],
)
def test_a_name_may_look_like_a_number_or_a_comparison(text, meant, capsys):
    assert parse_expectation(text, BOTS) == Expectation(*meant)
    assert not capsys.readouterr().err


def test_what_could_be_a_rate_or_a_name_is_a_rate_with_a_warning(capsys):
    assert parse_expectation("new>0.9", BOTS) == Expectation("new", ">", 0.9)
    assert 'write "0.9"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("new=0.4", "it has no >=, >, <= or <"),
        ("new beats old", "it has no >=, >, <= or <"),
        ("", "it has no >=, >, <= or <"),
        ("new=>0.4", "=> is written >="),
        ("new>=", "nothing stands after the >="),
        (">0.4", "nothing stands before the >"),
        ("new>=0,4", "'0,4' is neither a win rate"),
        ("new>-0.1", "'-0.1' is neither a win rate"),
        ("new>odl", "nor one of the names new, old"),
        ("new>140%", "a win rate is from 0 to 1"),
        ("new>NEW", "both sides are new"),
        ("0.4<new", "with a bot's name first"),
        ("new>old>2", "one comparison"),
    ],
)
def test_a_wrong_claim_that_was_quoted_gets_its_own_cause(text, cause):
    with pytest.raises(InputError) as error:
        parse_expectation(text, BOTS)
    assert cause in str(error.value)
    assert "in quotes" not in str(error.value)
