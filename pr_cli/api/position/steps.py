"""Tables of what a position may say about each step of the core, for phase.py to check."""

from pr_cli.core import (
    builder,
    buildings,
    captain,
    craftsman,
    draft,
    guests,
    mayor,
    prospector,
    rounds,
    settler,
    storage,
    tiles,
    trader,
)
from pr_cli.core.state import Step

# The steps at which a game can be waiting, which are those that `phase.step` may name.
DECISIONS = (
    draft.PICK,
    guests.MOVE_GUESTS,
    tiles.FILL_ROW,
    tiles.DRAW_TILE,
    tiles.LAY_DRAWN_TILE,
    settler.SETTLE,
    settler.SECOND_TILE,
    settler.HUNT,
    mayor.ARRIVE,
    mayor.STAFF,
    builder.BUY,
    builder.PAY,
    craftsman.FIRST_EXTRA,
    craftsman.SECOND_EXTRA,
    trader.TRADE,
    trader.DEAL_IN_LAND,
    captain.SUPPLY_THE_CROWN,
    captain.LOAD,
    captain.LOAD_SMALL_WHARF,
    storage.KEEP,
)
# For each step that interrupts another, the steps that `phase.resume` may name as interrupted.
INTERRUPTS: dict[Step, tuple[Step, ...]] = {
    tiles.FILL_ROW: (draft.PICK,),
    tiles.DRAW_TILE: (settler.SETTLE, trader.DEAL_IN_LAND),
    tiles.LAY_DRAWN_TILE: (settler.SETTLE, trader.DEAL_IN_LAND),
    guests.MOVE_GUESTS: (
        settler.SETTLE,
        mayor.OPEN,
        builder.BUY,
        craftsman.PRODUCE,
        trader.TRADE,
        captain.FIRST_TURN,
        storage.KEEP,
        prospector.PROSPECT,
        rounds.LAST_CALL,
    ),
}
_LOADING = (captain.FIRST_TURN, captain.SUPPLY_THE_CROWN, captain.LOAD, captain.LOAD_SMALL_WHARF)
PRODUCING = (craftsman.PRODUCE, craftsman.FIRST_EXTRA, craftsman.SECOND_EXTRA)
# The keys of `phase` that hold what a step remembers, each with the steps that use it.
MEMORY: dict[str, tuple[Step, ...]] = {
    "resume": tuple(INTERRUPTS),
    "drafted": (draft.PICK,),
    "drawn": (tiles.LAY_DRAWN_TILE,),
    "stood": (mayor.STAFF,),
    "buying": (builder.PAY,),
    "owed": (builder.PAY,),
    "paid_with": (builder.PAY,),
    "kinds": (*PRODUCING, captain.SUPPLY_THE_CROWN, storage.KEEP),
    "saved": (storage.KEEP,),
    "small_wharf_load": (captain.LOAD_SMALL_WHARF,),
    "first_turns": _LOADING,
    "chooser_has_loaded": _LOADING,
    "idle_turns": _LOADING,
}
# The steps at which only the seat that chose the role can act.
FOR_THE_CHOOSER = (
    settler.SECOND_TILE,
    craftsman.FIRST_EXTRA,
    craftsman.SECOND_EXTRA,
    prospector.PROSPECT,
)
# The building that a seat must own to be at each of these steps.
OPENED_BY = {
    guests.MOVE_GUESTS: buildings.GUESTHOUSE,
    tiles.LAY_DRAWN_TILE: buildings.FOREST_HOUSE,
    settler.SECOND_TILE: buildings.LIBRARY,
    settler.HUNT: buildings.HUNTING_LODGE,
    builder.PAY: buildings.BLACK_MARKET,
    craftsman.SECOND_EXTRA: buildings.LIBRARY,
    trader.DEAL_IN_LAND: buildings.LAND_OFFICE,
    captain.SUPPLY_THE_CROWN: buildings.ROYAL_SUPPLIER,
    captain.LOAD_SMALL_WHARF: buildings.SMALL_WHARF,
}
