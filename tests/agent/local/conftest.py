import pytest

from handrail.agent.local.cache import prepare_model

TINY_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="session")
def tiny_model():
    """Kept in the user's cache, so that only the first run downloads it."""
    return prepare_model(TINY_MODEL)
