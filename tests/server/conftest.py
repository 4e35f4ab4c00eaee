import pytest
from support.hosting import hosting


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A lobby, for the tests that leave their host in good health."""
    with hosting(tmp_path_factory.mktemp("tables")) as host:
        yield host
