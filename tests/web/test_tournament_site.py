import re

from support.logs import game_log
from support.markup import commands, rows, section, words
from support.pages import HOSTILE, site_of

from pr_cli.web.reports.tournament import Entrant, write_site

NAMES = ["ana", "ben", "cleo", "dov"]


def short_game(names, seed=1, **options):
    """One round, in which each seat finishes well ahead of the next."""
    players = [{"vp": 5 * (len(names) - seat)} for seat in range(len(names))]
    return game_log(names, seed, position={"ending": ["vp"], "players": players}, **options)


def page_of(folder, name, part="entrants"):
    [page] = (folder / part).glob(f"{name}-*.html")
    return page


def pages_with(folder, text):
    return [page for page in folder.rglob("*.html") if text in page.read_text("utf-8")]


def test_the_leaderboard_shows_close_places_and_who_has_none(tmp_path):
    log = short_game(NAMES) + short_game(["eva", "ana"], fault=(0, 1, "boom"))
    entrants = {"dov": Entrant(is_house=True), "late": Entrant()}
    write_site(tmp_path, site_of(tmp_path, log, ["eva"], [{"ben", "cleo"}], entrants))
    markup = section(tmp_path / "index.html", "leaderboard")
    places = {place: cells[0] for place, cells in rows(markup).items() if place != "Place"}
    assert places == {"1": "ana", "≈ 2 2 to 3": "ben", "≈ 3 2 to 3": "cleo", "4": "dov house"}
    assert "With no game that counts: late" in words(markup)
    assert "eva it keeps faulting" in words(section(tmp_path / "index.html", "disqualified"))


def test_an_entrants_page_has_its_results_time_faults_and_games(tmp_path):
    log = short_game(NAMES) + short_game(NAMES[::-1], 2) + short_game(NAMES, 3, fault=(0, 1, "oh"))
    entrants = {"ana": Entrant(seconds_a_move=0.002, longest_move=1.5)}
    write_site(tmp_path, site_of(tmp_path, log, close=[{"ana", "dov"}], entrants=entrants))
    page = page_of(tmp_path, "ana")
    results = words(section(page, "results"))
    assert "Wins 33.3%" in results
    assert "Too close to call against dov" in results
    assert "A move 2.0 ms on average The longest 1.5 s" in words(section(page, "time"))
    assert "As P1 it forfeited after 1 move" in words(section(page, "faults"))
    private = section(page_of(tmp_path, "ana", "private"), "faults")
    assert commands(private) == ["pr-cli check-bot bot.py"]  # A seed would not give this position.
    assert "pr-cli play bot.py random random random --position fault.json" in words(private)
    games = re.findall("As P. it [a-z]+", section(page, "games"))
    assert games == ["As P4 it lost", "As P1 it won", "As P1 it forfeited"]


def test_a_private_page_has_the_command_for_the_deal_of_a_fault(tmp_path):
    write_site(tmp_path, site_of(tmp_path, game_log(NAMES[:2], 3, fault=(1, 1, "oh"))))
    again, _ = commands(section(page_of(tmp_path, "ben", "private"), "faults"))
    assert again == "pr-cli play random bot.py --seed 3"


def test_a_private_page_sets_its_points_beside_the_fields(tmp_path):
    write_site(
        tmp_path,
        site_of(
            tmp_path,
            game_log(
                NAMES,
                position={
                    "over": True,
                    "ending": ["vp"],
                    "players": [{"vp": vp} for vp in (20, 1, 2, 6)],
                },
            ),
        ),
    )
    sources = rows(section(page_of(tmp_path, "ana", "private"), "sources"))
    assert sources["chips"] == sources["in all"] == ["20.0", "3.0", "+17.0"]


def test_messages_are_on_their_authors_private_page_alone_and_notes_on_none(tmp_path):
    log = short_game(NAMES, note="my plan", fault=(1, 1, "ben-secret"))
    log += short_game(["eva", "ana"], 2, fault=(0, 1, "eva-secret"))
    entrants = {"flo": Entrant(load_error="flo-secret")}
    write_site(tmp_path, site_of(tmp_path, log, ["eva", "flo"], entrants=entrants))
    assert len(pages_with(tmp_path / "replays", "forfeits (error)")) == 2
    assert pages_with(tmp_path, "my plan") == []
    for name in ("ben", "eva", "flo"):
        assert pages_with(tmp_path, f"{name}-secret") == [page_of(tmp_path, name, "private")]


def test_any_names_get_distinct_safe_files_and_every_link_leads_to_one(tmp_path):
    names = [
        "Ana",
        "ana",
        "Zoë Łódź",
        "../..",
        "a#b?c%20",
        HOSTILE,
        "李",
        "index",
        "x" * 300,
        "\ud800",
    ]
    write_site(tmp_path / "site", site_of(tmp_path, short_game(names[:5]) + short_game(names[5:])))
    private = set((tmp_path / "site" / "private").iterdir())
    pages = set((tmp_path / "site").rglob("*.html")) - private
    assert len(private) == len(names)
    assert len(pages) == 1 + len(names) + 2
    assert all(re.fullmatch("[a-z0-9-]{1,60}", page.stem) for page in pages)
    linked = {
        (page.parent / address).resolve()
        for page in pages
        for address in re.findall('<a [^>]*href="([^#"]+)', page.read_text("utf-8"))
    }
    assert linked == pages


def test_our_stale_pages_are_removed_and_no_other_file(tmp_path):
    write_site(tmp_path, site_of(tmp_path, short_game(NAMES[:2]) + short_game(NAMES[2:], 2)))
    (tmp_path / "replays" / "final.html").touch()
    write_site(tmp_path, site_of(tmp_path, short_game(NAMES[:2])))
    left = sorted(page.name.partition("-")[0] for page in tmp_path.rglob("*.html"))
    assert left == ["ana", "ana", "ben", "ben", "final.html", "game", "index.html"]


def test_a_tournament_with_no_game_has_a_site(tmp_path):
    entrants = {"flo": Entrant(load_error="SyntaxError")}
    write_site(tmp_path, site_of(tmp_path, "", ["flo"], entrants=entrants))
    assert "No game counts." in section(tmp_path / "index.html", "leaderboard")
    assert "SyntaxError" in section(page_of(tmp_path, "flo", "private"), "faults")


def test_a_replay_is_made_once_and_anew_when_its_game_is_another(tmp_path):
    def replay_after(log):
        write_site(tmp_path, site_of(tmp_path, log))
        [page] = (tmp_path / "replays").iterdir()
        return page.name, page.stat().st_ino

    first = replay_after(short_game(NAMES))
    assert replay_after(short_game(NAMES)) == first
    assert replay_after(short_game(NAMES, 2))[0] != first[0]


def test_workers_write_the_same_site(tmp_path, monkeypatch):
    monkeypatch.setattr("pr_cli.web.reports.tournament._MIN_REPLAYS_PER_WORKER", 1)
    log = short_game(NAMES) + short_game(NAMES[::-1], 2, note="my plan")

    def site(jobs):
        write_site(folder := tmp_path / str(jobs), site_of(tmp_path, log), jobs)
        return {page.relative_to(folder): page.read_bytes() for page in folder.rglob("*.html")}

    assert site(2) == site(1)
