"""A position as the text of a file."""

import json
from typing import Any


def position_text(position: dict[str, Any]) -> str:
    """A line for each key and each player: short enough to read, and easy to edit."""
    values = {key: json.dumps(value) for key, value in position.items()}
    players = ",\n".join([f"    {json.dumps(player)}" for player in position["players"]])
    values["players"] = f"[\n{players}\n  ]"
    return "{\n" + ",\n".join([f'  "{key}": {value}' for key, value in values.items()]) + "\n}"
