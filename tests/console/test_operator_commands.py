"""`handrail operators` and `handrail open`."""

import json
import time

import pytest
from typer.testing import CliRunner

from handrail.cli.app import build_app
from handrail.cli.init import create_missing_files
from handrail.console.auth import operators, sessions
from handrail.domain.principals import Principal
from handrail.errors import HandrailError
from handrail.plant.site import Site
from tests.support.system import build_example_yaml

PASSWORD = "contraseña bien larga"


@pytest.fixture
def site(tmp_path):
    create_missing_files(Site(tmp_path), build_example_yaml())
    return Site(tmp_path)


@pytest.fixture
def run_cli(site):
    def invoke_cli(line, stdin_text=PASSWORD):
        arguments = [*line.split(), "--site", str(site.directory)]
        result = CliRunner().invoke(
            build_app(arguments[0]), arguments, input=f"{stdin_text}\r\n", catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.stdout.strip()

    return invoke_cli


def test_operator_is_added_changed_listed_and_removed(site, run_cli):
    run_cli("operators add ana --role Operator --area offices --telegram 42")
    assert operators.authenticate_password(site, "ana", PASSWORD) == "ana"
    assert run_cli("operators list --json")[-1] == {
        "name": "ana",
        "role": "operator",
        "areas": ["Offices"],
        "password": True,
        "telegram": 42,
        "tokens": [],
    }
    token = run_cli("operators token ANA")
    run_cli("operators change ana --role approver --everywhere")
    assert operators.authenticate_token(site, token) == Principal("ana", "approver", ())
    run_cli("operators remove ana")
    assert operators.authenticate_token(site, token) is None
    assert "ana" not in run_cli("operators list")


def test_revoking_one_token_leaves_the_others(site, run_cli):
    run_cli("operators add wall --no-password")
    first, second = run_cli("operators token wall a"), run_cli("operators token wall b --json")["token"]
    run_cli("operators revoke wall a")
    assert [operators.authenticate_token(site, token) for token in (first, second)] == [
        None,
        Principal("wall", "viewer"),
    ]


@pytest.mark.parametrize(
    ("line", "stdin_text", "expected_error"),
    [
        ("add ben", "short", "from 12 to 256 characters"),
        ("add ANA", PASSWORD, "already an operator ana"),
        ("add <b>", PASSWORD, "is not a name"),
        ("add ben --area Roof", PASSWORD, "no area 'Roof'"),
        ("add ben --telegram 42", PASSWORD, "already ana"),
        ("change ana", "", "Say what to change"),
        ("remove ben", "", "no operator 'ben'"),
        ("revoke ana grafana", "", "no token 'grafana'"),
    ],
)
def test_invalid_input_raises_an_error_and_changes_nothing(site, run_cli, line, stdin_text, expected_error):
    run_cli("operators add ana --telegram 42")
    before = operators.load_operators(site)
    with pytest.raises(HandrailError, match=expected_error):
        run_cli(f"operators {line}", stdin_text)
    assert operators.load_operators(site) == before


def test_open_prints_a_link_for_the_local_operator(site, run_cli):
    address, _, secret = run_cli("open --json")["link"].partition("/#/link/")
    assert address == "http://127.0.0.1:8400"
    assert sessions.consume_secret(
        site, "link", secret, time.time()
    ).name == operators.get_local_operator_name(site)
