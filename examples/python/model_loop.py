"""Fills a column of a CSV file with a language model's help: proposals, a retry, then questions.

The examples and a sample of the other rows are sent to the endpoint.
"""

import csv
import sys
from argparse import ArgumentParser
from pathlib import Path

from chat import Chat, EndpointError, IncompleteReplyError, add_endpoint_arguments

import likewise

PROPOSALS = 3
RETRIES = 2
QUESTIONS = 5


def request_proposal(session: likewise.Session, chat: Chat, *, retry: bool) -> None:
    """Add one reply as a proposal, unless it is incomplete: a truncated formula may still parse."""
    try:
        session.add_proposal(chat(session.proposal_prompt(retry=retry), temperature=0.8))
    except IncompleteReplyError as error:
        print(f"Discarded a proposal: {error}", file=sys.stderr)


def propose(session: likewise.Session, chat: Chat, example_count: int) -> None:
    """Collect programs, and show the model its failures until one fits every example."""
    for _ in range(PROPOSALS):
        request_proposal(session, chat, retry=False)
    for _ in range(RETRIES):
        reviews = session.review_proposals()
        if any(len(review.fits) == example_count for review in reviews):
            break
        request_proposal(session, chat, retry=bool(reviews))
    for review in session.review_proposals():
        print(f"A {review.validity} proposal fits {len(review.fits)} examples", file=sys.stderr)


def settle(session: likewise.Session, chat: Chat) -> likewise.Fill:
    """Put the engine's questions to the model."""
    filled = session.fill()
    for _ in range(QUESTIONS):
        if not (question := filled.question):
            break
        try:
            session.answer_from_model(question, chat(session.prompt(question)))
            print(f"The model answered for row {question.row}", file=sys.stderr)
        except (likewise.InvalidError, IncompleteReplyError) as error:
            session.skip(question)
            print(f"Skipped row {question.row}: {error}", file=sys.stderr)
        filled = session.fill()
    return filled


def main() -> None:
    """Print the column, with the reason beside each unsure cell."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="a CSV file in UTF-8, with a header")
    parser.add_argument("column", help="the name of the partly filled column")
    parser.add_argument("--instruction", default="", help="what the column should hold")
    add_endpoint_arguments(parser, required=True)
    arguments = parser.parse_args()

    with arguments.table.open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    session = likewise.Session(rows, arguments.column, instruction=arguments.instruction)
    chat = Chat(arguments.url, arguments.model)
    propose(session, chat, sum(bool(row[arguments.column]) for row in rows))
    filled = settle(session, chat)

    print(filled.program.description, file=sys.stderr)
    for row, value in enumerate(filled.values):
        print(f"{value or ''}\t({filled.doubts[row]})" if row in filled.doubts else value or "")


if __name__ == "__main__":
    try:
        main()
    except EndpointError as error:
        raise SystemExit(error) from None
