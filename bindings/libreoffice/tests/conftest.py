import pytest
from headless import Calc, started


@pytest.fixture(scope="session")
def office():
    with started() as context:
        yield context


@pytest.fixture
def calc(office):
    opened = Calc(office)
    yield opened
    opened.document.close(True)
