"""Environments for reinforcement learning, and what a trained policy needs to be a bot."""

try:
    import gymnasium
    import pettingzoo

    from pr_cli.env.actions import ACTIONS
    from pr_cli.env.multi_agent import MultiAgentEnv as env  # noqa: N813 (as PettingZoo names it)
    from pr_cli.env.observation import encode
    from pr_cli.env.single_agent import SingleAgentEnv as gym_env  # noqa: N813
    from pr_cli.env.vector import BatchedEnv as vector_env  # noqa: N813
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"pr_cli.env needs {error.name}: install puerto-rico-cli with its extra, [rl]",
        name=error.name,
    ) from None

__all__ = ["ACTIONS", "encode", "env", "gym_env", "vector_env"]

gymnasium.register(
    "PuertoRico-v0", f"{__name__}:gym_env", vector_entry_point=f"{__name__}:vector_env"
)
if hasattr(pettingzoo, "register"):  # older releases have no registry
    pettingzoo.register("aec", "puerto_rico-v0", entry_point=f"{__name__}:env")
