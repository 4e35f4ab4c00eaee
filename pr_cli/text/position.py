"""Writing a position as the text of a JSON file."""

import json
from typing import Any


def position_text(position: dict[str, Any]) -> str:
    """Return `position` as JSON that is easy to edit, with a line for each key and player."""
    values = {key: json.dumps(value) for key, value in position.items()}
    players = ",\n".join([f"    {json.dumps(player)}" for player in position["players"]])
    values["players"] = f"[\n{players}\n  ]"
    return "{\n" + ",\n".join([f'  "{key}": {value}' for key, value in values.items()]) + "\n}"
