"""A Gymnasium environment over the referees. Importing this registers `nextprobe/Game-v0`."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError(
        f"the Gymnasium environment needs the `gym` extra ({error}); "
        "run pip install '.[gym]' in nextprobe's source folder"
    ) from None

from nextprobe_solver.gym.environment import GameEnv

gymnasium.register("nextprobe/Game-v0", entry_point=f"{__name__}:GameEnv")

__all__ = ["GameEnv"]
