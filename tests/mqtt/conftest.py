import pytest

from tests.support.mosquitto import MosquittoBroker


@pytest.fixture
def broker(tmp_path):
    with MosquittoBroker(tmp_path / "broker") as broker:
        yield broker


@pytest.fixture(params=["3.1.1", "5"])
def protocol(request):
    return request.param
