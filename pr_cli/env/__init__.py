"""Environments for reinforcement learning, and what a trained policy needs to be a bot."""

try:
    from pr_cli.env.actions import ACTIONS
    from pr_cli.env.multi_agent import MultiAgentEnv as env  # noqa: N813 (as PettingZoo names it)
    from pr_cli.env.observation import encode
    from pr_cli.env.single_agent import SingleAgentEnv as gym_env  # noqa: N813
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"pr_cli.env needs {error.name}: install puerto-rico-cli with its extra, [rl]",
        name=error.name,
    ) from None

__all__ = ["ACTIONS", "encode", "env", "gym_env"]
