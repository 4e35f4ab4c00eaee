import pytest
from support.matches import furnish


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current directory, with the test bots and a position near the end."""
    monkeypatch.chdir(tmp_path)
    return furnish(tmp_path)
