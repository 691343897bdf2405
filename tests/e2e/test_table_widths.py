"""The command line's tables line up in a terminal, whatever script their cells are in."""

COLUMNS = {
    "plain": 5,
    "\u6df1\u5ea6\u5b66\u4e60": 8,
    "e\u0301te\u0301": 3,
    "\U0001f33e": 2,
    "\U0001f469\u200d\U0001f52c": 2,
    "\U0001f44d\U0001f3fd": 2,
    "\U0001f1e9\U0001f1ea": 2,
    "\u2764\ufe0f": 2,
}


def test_wide_characters_emoji_and_combining_marks_keep_the_columns_in_line(lab):
    for name in COLUMNS:
        lab.write(name=name)
        lab.create("--paused")
    table = lab.cli("experiment", "list").stdout
    for name, columns in COLUMNS.items():
        assert table.count(name) == 1
        table = table.replace(name, "x" * columns)
    header, *rows = table.splitlines()
    assert [row.index("paused") for row in rows] == [header.index("STATE")] * len(COLUMNS)
