"""Chooses among transition functions for MiniGrid's DoorKey, as SYNTRA does.

The candidates make the mistakes that a model makes when it writes one: the sense of a turn, the
direction of y, walking through doors, opening them without the key. Each predicts the next state
for every state and action, and the engine picks the few transitions that tell them apart. The real
environment answers, or with `--url` a model does. Needs `pip install minigrid`.
"""

import json
import random
from argparse import ArgumentParser
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Any

import gymnasium
from chat import Chat, EndpointError, IncompleteReplyError, add_endpoint_arguments
from minigrid.core.actions import Actions

import likewise

ACTIONS = ("left", "right", "forward", "pickup", "toggle")
INSTRUCTION = "Give the next state of MiniGrid's DoorKey. Facing 0 is east, and y grows southwards."


@dataclass(frozen=True)
class State:
    """The agent, and a row of letters for each row of the grid."""

    x: int
    y: int
    facing: int
    has_key: bool
    grid: tuple[str, ...]
    """`#` is a wall, `K` the key, `G` the goal, and `L`, `C`, `O` a locked, closed or open door."""

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    def put(self, x: int, y: int, letter: str) -> "State":
        """Change one square."""
        row = self.grid[y][:x] + letter + self.grid[y][x + 1 :]
        return replace(self, grid=(*self.grid[:y], row, *self.grid[y + 1 :]))


@dataclass(frozen=True)
class Transition:
    """A candidate transition function."""

    right_turn: int
    south: int
    passable: str
    needs_key: bool
    closes: bool

    def __call__(self, state: State, action: str) -> State:
        """Predict the next state."""
        if action in ("left", "right"):
            turn = self.right_turn if action == "right" else -self.right_turn
            return replace(state, facing=(state.facing + turn) % 4)
        dx, dy = [(1, 0), (0, self.south), (-1, 0), (0, -self.south)][state.facing]
        x, y = state.x + dx, state.y + dy
        match action, state.grid[y][x]:
            case "forward", ahead if ahead in self.passable:
                return replace(state, x=x, y=y)
            case "pickup", "K":
                return replace(state.put(x, y, "."), has_key=True)
            case "toggle", ahead if ahead == "C" or (
                ahead == "L" and (state.has_key or not self.needs_key)
            ):
                return state.put(x, y, "O")
            case "toggle", "O" if self.closes:
                return state.put(x, y, "C")
        return state


CANDIDATES = [
    Transition(*settings)
    for settings in product(
        (-1, 1), (-1, 1), (".GOCL", ".GOK", ".GO", ".G"), (False, True), (False, True)
    )
]


def observe(world: Any) -> State:
    """Read the whole state of an environment."""

    def letter(thing: Any) -> str:
        if thing and thing.type == "door":
            return "L" if thing.is_locked else "O" if thing.is_open else "C"
        return {"wall": "#", "key": "K", "goal": "G"}[thing.type] if thing else "."

    grid = tuple(
        "".join(letter(world.grid.get(x, y)) for x in range(world.width))
        for y in range(world.height)
    )
    x, y = map(int, world.agent_pos)
    return State(x, y, int(world.agent_dir), world.carrying is not None, grid)


def play(seed: int, steps: int) -> dict[tuple[State, str], State]:
    """Act at random in the real environment, and record what followed each state and action."""
    world: Any = gymnasium.make("MiniGrid-DoorKey-5x5-v0").unwrapped
    world.reset(seed=seed)
    chance, seen = random.Random(seed), {}
    for _ in range(steps):
        before, action = observe(world), chance.choice(ACTIONS)
        _, _, won, timed_out, _ = world.step(Actions[action])
        seen[before, action] = observe(world)
        if won or timed_out:
            world.reset()
    return seen


def main() -> None:
    """Choose a candidate, and score it on the transitions of another run."""
    parser = ArgumentParser(description=__doc__)
    add_endpoint_arguments(parser, required=False)
    arguments = parser.parse_args()

    truth = play(seed=1, steps=3000)
    cases = list(truth)
    inputs = {"state": [state for state, _ in cases], "action": [action for _, action in cases]}
    space = likewise.Space([[it(*case) for case in cases] for it in CANDIDATES], policy="maximin")
    print(f"{space.hypotheses} behaviours on {len(cases)} transitions")

    while question := space.question:
        if arguments.url:
            chat = Chat(arguments.url, arguments.model)
            try:
                space.answer_from_model(question, chat(space.prompt(question, inputs, INSTRUCTION)))
            except (likewise.InvalidError, IncompleteReplyError):
                break
        else:
            space.answer(question, truth[cases[question.row]])
        print(f"Asked about a {cases[question.row][1]}: {space.hypotheses} left")

    if space.best is None:
        raise SystemExit("No candidate agrees with the answers")
    chosen, unseen = CANDIDATES[space.best], play(seed=2, steps=3000)
    right = sum(chosen(*case) == after for case, after in unseen.items())
    print(f"{chosen} predicts {right} of {len(unseen)} transitions of another run")


if __name__ == "__main__":
    try:
        main()
    except EndpointError as error:
        raise SystemExit(error) from None
