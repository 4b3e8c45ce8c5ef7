"""Hypothesis strategies that mutate the bytes or the structure of a valid input."""

import copy
import json
from collections.abc import Iterator
from typing import Any

from hypothesis import strategies as st

_EDGE_CASE_TEXT = (
    *(
        "",
        " ",
        "\0",
        "nan",
        "-inf",
        "1e999",
        "9" * 5000,
        "²",
        "٣",
        "1,5",
        "0x10",
        "true",
        "ON",
        "#",
        "+",
        "a/b",
    ),
    *(
        "9999-12-31T23:59:59-23:59",
        "0001-01-01T00:00:00+23:59",
        "{{ 9**9**9 }}",
        "{{",
        "%s",
        "{x}",
        "__class__",
    ),
    *("1/0", "degC", "m**999999", "* * * * *", "0s", "-1m", "1e308h", "../..", "a" * 70_000),
)
_EDGE_CASE_NUMBERS = (0, -1, 2**31, 2**63, 2**64, -(2**63) - 1, 10**400, 1e308, -1e308, 5e-324, 0.5, 1.8e12)
_EDGE_CASE_BYTES = (
    b"\0",
    b"\xff",
    b"\\ud800",
    b"NaN",
    b"[" * 3000,
    b'"',
    b"\\",
    b"\xef\xbb\xbf",
    b"&a ",
    b"*a",
    b"\t",
)

SCALARS = st.one_of(
    st.sampled_from((None, True, False, [], {}, *_EDGE_CASE_TEXT, *_EDGE_CASE_NUMBERS)),
    st.floats(),
    st.text(max_size=8),
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=3,
)


@st.composite
def mutate_bytes(draw: st.DrawFn, valid: bytes) -> bytes:
    for _ in range(draw(st.integers(1, 3))):
        offset, deleted_length = draw(st.integers(0, len(valid))), draw(st.sampled_from((0, 1, 1, 4, 10_000)))
        valid = (
            valid[:offset]
            + draw(st.sampled_from(_EDGE_CASE_BYTES) | st.binary(max_size=3))
            + valid[offset + deleted_length :]
        )
    return valid


@st.composite
def mutate_document(draw: st.DrawFn, valid: Any) -> Any:
    root = [copy.deepcopy(valid)]
    for _ in range(draw(st.integers(1, 2))):
        slots = list(_iterate_slots(root))
        container, key = draw(st.sampled_from(slots))
        operation = draw(st.sampled_from(("replace", "replace", "replace", "remove", "rename", "borrow")))
        if operation == "borrow":
            other, other_key = draw(st.sampled_from(slots))
            container[key] = copy.deepcopy(other[other_key])
        elif operation == "replace" or container is root:
            container[key] = copy.deepcopy(draw(VALUES))
        elif operation == "rename" and isinstance(container, dict):
            container[draw(st.sampled_from(_EDGE_CASE_TEXT))] = container.pop(key)
        else:
            del container[key]
    return root[0]


def mutate_payload(valid: bytes) -> st.SearchStrategy[bytes]:
    try:
        document = json.loads(valid)
    except ValueError:
        return mutate_bytes(valid) | st.sampled_from(_EDGE_CASE_TEXT).map(str.encode)
    as_json = mutate_document(document).map(lambda mutated: json.dumps(mutated).encode())
    return st.one_of(as_json, as_json, mutate_bytes(valid))


def _iterate_slots(container: Any) -> Iterator[tuple[Any, Any]]:
    for key in container if isinstance(container, dict) else range(len(container)):
        yield container, key
        if isinstance(container[key], dict | list):
            yield from _iterate_slots(container[key])
