"""What `analyze --bot` prints: one bot's mistakes over a match, by kind of decision."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from pr_cli.api.notation import Move
from pr_cli.coach.analysis import Request
from pr_cli.coach.review import Appearance, Finding, Kind, Sample, by_kind
from pr_cli.coach.saved_positions import save_position
from pr_cli.coach.verdicts import DEFAULT_PLAYOUTS
from pr_cli.coach.wording.advice import mistakes_table
from pr_cli.coach.wording.explanations import players_of
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.row_names import RowNames, no_such_seat
from pr_cli.logs.sources import LogName
from pr_cli.terminal.logs.analysis_progress import analyses
from pr_cli.terminal.logs.analyze import Effort, mistake_data, mistake_text
from pr_cli.text.phrases import times
from pr_cli.util.errors import file_error
from pr_cli.util.output import print_line, print_notice, warn
from pr_cli.util.tables import table
from pr_cli.util.text import command_line, listing, operand, plural, safe, wrapped

_LISTED_OF_EACH_KIND = 3
_MOVE_WIDTH = 22


def print_bots_mistakes(
    games: Iterable[LoggedGame],
    log: str,
    bot: str,
    most_games: int,
    effort: Effort,
    folder: Path | None,
    as_json: bool,
) -> None:
    """Print the mistakes of `bot` in up to `most_games` of the `games` of the file `log`.

    With a `folder`, the position of each mistake is saved there for `check-bot --positions`.

    A mistake that cost points but hardly any chance of winning is left out.
    """
    sample = _sample(games, log, bot, most_games)
    chosen, playouts = sample.chosen(), effort.playouts or DEFAULT_PLAYOUTS
    if folder:
        _make_folder(folder)
    found = analyses([Request(*each) for each in chosen], *effort)
    kinds = by_kind(
        Finding(game.number, game.after(mistake.number - 1), mistake)
        for (game, _), analysis in zip(chosen, found, strict=True)
        for mistake in analysis.mistakes
        if not mistake.lost_only_points
    )
    findings = [finding for kind in kinds for finding in kind.findings]
    saved = {each: save_position(folder, each, log, playouts) for each in findings if folder}
    if as_json:
        files = {finding: str(path) for finding, (path, _) in saved.items()}
        numbers = [each.game.number for each in chosen]
        data = {"bot": bot, "played": sample.played, "games": numbers}
        print_line(json.dumps(data | {"kinds": [_kind_data(kind, files) for kind in kinds]}))
    else:
        print_line(wrapped(_heading(bot, len(findings), chosen, sample.played)))
        if kinds:
            _print_kinds(kinds, chosen, log)
    if folder:
        _tell_of_saving(folder, list(saved.values()), chosen[0])


def _sample(games: Iterable[LoggedGame], log: str, bot: str, size: int) -> Sample:
    """Return a sample of up to `size` of the `games` in which `bot` played."""
    sample, row_names = Sample(bot, size), RowNames(warn)
    seen: dict[str, None] = {}
    for game in games:
        names = row_names.of(game, log)
        seen |= dict.fromkeys(names)
        sample.add(game, names)
    if not sample.played:
        raise no_such_seat(bot, list(seen))
    return sample


def _make_folder(folder: Path) -> None:
    """Make `folder`. This is done before the search, so that a wrong name wastes no work."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_error("make the folder", folder, error) from None


def _kind_data(kind: Kind, files: dict[Finding, str]) -> dict[str, object]:
    """Return as JSON data the mistakes in `kind`, which share one kind of decision.

    `files` has the path of each mistake's position, if it was saved.
    """
    mistakes = [
        {"game": each.game_number, **mistake_data(each.mistake), "file": files.get(each)}
        for each in kind.findings
    ]
    return {"decision": kind.decision, "lost": round(kind.lost, 4), "mistakes": mistakes}


def _heading(bot: str, mistakes: int, chosen: list[Appearance], played: int) -> str:
    """Return the report's first paragraph: how many `mistakes` `bot` made, and in which games.

    `chosen` has the games that were analysed, and `played` counts all the games that the bot was
    in.
    """
    found = plural(mistakes, "clear mistake") if mistakes else "no clear mistake"
    games = plural(played, "game")
    if len(chosen) == played:
        return f"{safe(bot)}: {found} in {games}"
    numbers = listing(str(each.game.number) for each in chosen)
    return (
        f"{safe(bot)}: {found} in {len(chosen):,} of its {games} ({numbers}). "
        "Losses go first and copies are left out; --games N sets how many."
    )


def _print_kinds(kinds: list[Kind], chosen: list[Appearance], log: str) -> None:
    """Print a table of `kinds`, the mistakes by kind of decision, and the costliest of each kind.

    `chosen` has the games that were analysed, and `log` is their file, for the suggested commands.
    """
    seats = sum(len(each.seats) for each in chosen)
    names = {game.number: game.names for game, _ in chosen}
    rows = [
        (
            kind.decision,
            len(kind.findings),
            f"{kind.lost / seats:.1%}",
            *map(_commonest, kind.imbalance()),
        )
        for kind in kinds
    ]
    headers = ("decision", "mistakes", "lost\na game", "too often", "too seldom")
    print_line("\n" + table(rows, headers, "lrrll"))
    for decision, findings in kinds:
        listed = [
            (f"{game}:{mistake.number}", mistake.round, *mistake.contrast, mistake.lost)
            for game, _, mistake in findings[:_LISTED_OF_EACH_KIND]
        ]
        title = (
            f"{decision}, the {_LISTED_OF_EACH_KIND} costliest"
            if findings[_LISTED_OF_EACH_KIND:]
            else decision
        )
        print_line(f"\n{title}\n{mistakes_table(listed)}")
        game, _, worst = findings[0]
        print_line("\n" + mistake_text(worst, LogName(log, game), players_of(names[game])))
    game, _, mistake = max((kind.findings[0] for kind in kinds), key=lambda each: each.mistake.lost)
    print_line("\n'lost' is the chance of winning given up. To see the board before the costliest:")
    print_line(
        safe(command_line("replay", operand(log), "--game", game, "--move", mistake.number - 1))
    )


def _commonest(moves: Counter[Move]) -> str:
    """Return the few commonest of `moves`, with their counts, as the lines of a cell."""
    commonest = times(dict(moves.most_common(_LISTED_OF_EACH_KIND)))
    return "\n".join([wrapped(each, _MOVE_WIDTH, "  ") for each in commonest])


def _tell_of_saving(folder: Path, saved: list[tuple[Path, bool]], first: Appearance) -> None:
    """Print how many positions were `saved` in `folder`, and how to test the bot on them.

    Each item of `saved` is a file and whether it is new. The bot's spec for the suggested command
    is taken from `first`, one of its games.
    """
    if not saved:
        print_notice("There is no position to save.")
        return
    new = sum(is_new for _, is_new in saved)
    old = len(dict(saved)) - new
    known = f" ({old:,} more {'was' if old == 1 else 'were'} there already)" if old else ""
    print_notice(f"Saved {plural(new, 'position')} in {folder}{known}. To test the bot on them:")
    print_notice(
        command_line(
            "check-bot", operand(first.game.seats[first.seats[0]].spec), "--positions", folder
        )
    )
