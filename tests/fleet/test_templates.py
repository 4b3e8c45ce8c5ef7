import pytest

from handrail.plant.templates import MissingFieldError, TemplateRenderError, render_template


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{{ value_json.t | float | multiply(0.1) | round(1) }}", "21.5"),
        ("{% if 'hot' in value_json.get('errors', []) %}ON{% else %}OFF{% endif %}", "OFF"),
        ("{% set n = value_json.t | int %}{{ {'a': n + 1} | tojson }}", '{"a": 216}'),
        ("{{ value_json.values[0] }} {{ value_json.none | default('x') }}", "7 x"),
        ("{{ (value_json.values + [8]) | join(',') }}", "7,8"),
    ],
)
def test_ordinary_templates_render(source, text):
    assert render_template(source, value_json={"t": "215", "values": [7]}) == text


def test_missing_field_raises_error_instead_of_rendering_off():
    with pytest.raises(MissingFieldError):
        render_template("{% if value_json.output %}ON{% else %}OFF{% endif %}", value_json={})


def test_non_numeric_value_raises_error_instead_of_using_default():
    with pytest.raises(TemplateRenderError):
        render_template("{{ value | float(0) }}", value="unavailable")


@pytest.mark.parametrize(
    "source",
    [
        "{% for c in value %}{{ c }}{% endfor %}",
        "{{ 9 ** 9 ** 9 }}",
        "{{ value * 999999999 }}",
        "{{ '%999999999d' % 1 }}",
        "{{ value.__class__ }}",
        "{{ value['__class__'] }}",
        "{{ value.center(999999999) }}",
        "{{ value | center(999999999) }}",
        "{{ 5 | round(-999999999) }}",
        "{{ states('sensor.other') }}",
        "{% include 'x' %}",
        "{% set a = value ~ value %}{% set a = a ~ a %}{{ a }}",
        "{{ value" + " | replace('x', 'xxxxxxxxxxxxxxxx')" * 9 + " }}",
        "{{ value | join('" + "x" * 65 + "') }}",
        "{{ value" + " | tojson" * 60 + " }}",
        "{{ " + "(" * 900 + "1" + ")" * 900 + " }}",
        "x" * 3000,
    ],
    ids=lambda source: source[:30],
)
def test_loops_unbounded_output_and_sandbox_escapes_are_rejected(source):
    with pytest.raises(TemplateRenderError):
        render_template(source, value="xxxx")
