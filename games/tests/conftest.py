import pytest

from .playing import start


@pytest.fixture
def playing(night, regulars, gina):
    """Round 1 of a Shady Creek night with twelve players."""
    start(night, regulars, gina)
    return night
