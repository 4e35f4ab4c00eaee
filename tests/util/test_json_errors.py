import pytest
from support.logs import saved

from pr_cli.util.errors import InputError
from pr_cli.util.files import TextFile

LEFT, RIGHT = "\N{LEFT DOUBLE QUOTATION MARK}", "\N{RIGHT DOUBLE QUOTATION MARK}"


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ('{\n"a": 1,\n}', 2, 7, "remove the comma after the last item, before the }"),
        ('{"a": [1, 2, ]}', 1, 12, "remove the comma after the last item, before the ]"),
        (f"{{\n{LEFT}a{RIGHT}: 1}}", 2, 1, f"a curly quote ({LEFT}) stands for a straight one"),
        (f'{{"a{RIGHT}: 1,\n"b": 2}}', 1, 4, f"a curly quote ({RIGHT})"),
        (f'{{"a": {LEFT}b{RIGHT},}}', 1, 7, "a curly quote"),
        (f'{{"a": "{LEFT}b{RIGHT}" "c": 1}}', 1, 13, "a comma or a closing bracket is missing"),
        ("{'a': 1}", 1, 2, "text needs straight double quotes"),
        ("{a: 1}", 1, 2, "expected a key in double quotes, found 'a: 1}'"),
        ('{"a": corn}', 1, 7, "expected a value"),
        ('{"a": True}', 1, 7, "write true, false and null in lower case"),
        ('{"a":\N{NO-BREAK SPACE}1}', 1, 6, "a no-break or other special space"),
        ('{"a": \N{EN DASH}1}', 1, 7, "a long dash"),
        ('{"a": 1 // one\n}', 1, 9, "comments are not allowed"),
        ('{"a" 1}', 1, 6, "a colon is missing"),
        ('{"a": [1', 1, 9, "it ends too soon"),
        ('{"a": "b', 1, 7, "the quote that opens here is never closed"),
        ('{"a": "b\n}', 1, 9, "a closing quote is missing"),
        ('{"a": "\\d"}', 1, 8, "a backslash in text has to be doubled"),
        ("{}}", 1, 3, "'}' follows the end"),
    ],
)
def test_a_slip_gets_its_cause_and_its_place(tmp_path, text, line, column, cause):
    with pytest.raises(InputError) as refusal:
        TextFile(saved(tmp_path / "f", text)).json()
    assert f"f:{line}: not JSON at column {column}: {cause}" in str(refusal.value)
