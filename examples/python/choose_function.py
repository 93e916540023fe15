"""Chooses among model-written Python functions, by asking about the inputs on which they differ.

You answer at the terminal, or with `--url` a model does. The functions are fixed below: code that
comes fresh from a model should be run in a sandbox, and only its outputs brought here.
"""

import re
from argparse import ArgumentParser
from collections.abc import Callable

from chat import Chat, EndpointError, IncompleteReplyError, add_endpoint_arguments

import likewise

INSTRUCTION = "Give the extension of a file's name, in lower case, or 'none' if it has none."
INPUTS = ["notes.txt", "Photo.JPG", "backup.tar.gz", "Makefile", ".profile", "v1.2/README"]
EXAMPLES = {0: "txt"}


def after_first_dot(path: str) -> str:
    """Take the second of the parts between dots."""
    return path.split(".")[1].lower()


def after_last_dot(path: str) -> str:
    """Take the last of the parts between dots."""
    return path.split(".")[-1].lower() if "." in path else "none"


def last_three(path: str) -> str:
    """Take the last three characters."""
    return path[-3:].lower()


def keeping_case(path: str) -> str:
    """Take the letters and digits after the last dot, as they are."""
    return match[1] if (match := re.search(r"\.(\w+)$", path)) else "none"


def of_the_name(path: str) -> str:
    """Look only at the name, where a leading dot starts no extension."""
    stem, _, extension = path.rpartition("/")[2].rpartition(".")
    return extension.lower() if stem else "none"


FUNCTIONS = [after_first_dot, after_last_dot, last_three, keeping_case, of_the_name]


def attempt(function: Callable[[str], str], argument: str) -> str | Exception:
    """Give the output, or the exception in its place."""
    try:
        return function(argument)
    except Exception as error:
        return error


def main() -> None:
    """Ask until one behaviour is left."""
    parser = ArgumentParser(description=__doc__)
    add_endpoint_arguments(parser, required=False)
    arguments = parser.parse_args()

    outputs = [[attempt(function, path) for path in INPUTS] for function in FUNCTIONS]
    space = likewise.Space(outputs, policy="maximin")
    for row, output in EXAMPLES.items():
        space.set_example(row, output)

    while question := space.question:
        if not arguments.url:
            choices = [choice.value for choice in question.choices]
            space.answer(question, input(f"What should {INPUTS[question.row]} give? {choices}\n"))
            continue
        chat = Chat(arguments.url, arguments.model)
        try:
            space.answer_from_model(question, chat(space.prompt(question, INPUTS, INSTRUCTION)))
        except (likewise.InvalidError, IncompleteReplyError):
            space.skip(question)

    left = [it.__name__ for it, weight in zip(FUNCTIONS, space.weights, strict=True) if weight]
    print("Left:", ", ".join(left) or "none")


if __name__ == "__main__":
    try:
        main()
    except EndpointError as error:
        raise SystemExit(error) from None
