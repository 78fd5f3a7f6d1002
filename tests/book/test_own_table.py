"""The real-data chapter's own cells, on tables as people save them."""

import csv
import re
from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from byhand import Logistic

CHAPTER = Path(__file__).parents[2] / "book" / "real-data.md"
SEEDLINGS = files("byhand") / "data/seedlings.csv"
CELLS = re.findall(
    r"(?ms)^```\{code-cell\} python\n(.*?)^```$", CHAPTER.read_text("utf-8")
)

CLEAN = """\
tag,height (cm),warmth (°C),water (ml),soil,outcome
1,31.5,20.5,1200,sand,died
2,,16.5,870,clay,survived
3,9.5,17.0,940,,died
"""
EXPECTED = {
    "height (cm)": [31.5, np.nan, 9.5],
    "warmth (°C)": [20.5, 16.5, 17.0],
    "water (ml)": [1200, 870, 940],
    "soil": ["sand", "clay", np.nan],
    "outcome": ["died", "survived", "died"],
}
COMMAS = {"sep": ",", "decimal": ".", "skiprows": 0}
SEMICOLONS = {"sep": ";", "decimal": ","}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
ROWS = CLEAN.splitlines(keepends=True)


def run(names, containing):
    [cell] = [cell for cell in CELLS if containing in cell]
    exec(cell, names)


@pytest.fixture(scope="module")
def recipe():
    names = {"pd": pd, "Logistic": Logistic, "path": SEEDLINGS}
    functions = ("def read_header", "def check_numbers", "def read_table")
    for marker in (*functions, "numbers = {", "recipe = "):
        run(names, marker)
    return names


@pytest.fixture
def read(recipe, tmp_path):
    def read(content, words=recipe["words"], **changes):
        path = tmp_path / "my table.csv"
        is_text = isinstance(content, str)
        path.write_bytes(content.encode() if is_text else content)
        options = recipe["options"] | COMMAS | changes
        return recipe["read_table"](
            path, recipe["numbers"], words, "outcome", **options
        )

    return read


def assert_holds(table, columns):
    pd.testing.assert_frame_equal(
        table.reset_index(drop=True), pd.DataFrame(columns), check_dtype=False
    )


def test_the_seedlings_are_read_as_written(recipe):
    lines = SEEDLINGS.read_text("utf-8-sig").splitlines()[1:]
    rows = [row for row in csv.DictReader(lines, delimiter=";") if row["tag"]]

    def entry(text, is_number):
        if text in ("", "?", "-", "n/a"):
            return np.nan
        text = text.strip().lower()
        return float(text.replace(",", ".")) if is_number else text

    columns = {
        name: [entry(row[name], name in recipe["numbers"]) for row in rows]
        for name in EXPECTED
    }
    assert_holds(recipe["table"], columns)


READABLE = {
    "clean": (CLEAN, {}),
    "decimal commas": (EUROPEAN, SEMICOLONS),
    "tabs": (CLEAN.replace(",", "\t"), {"sep": "\t"}),
    "byte-order mark": (CLEAN.encode("utf-8-sig"), {}),
    "Windows-1252": (CLEAN.encode("cp1252"), {"encoding": "cp1252"}),
    "UTF-16": (CLEAN.encode("utf-16"), {"encoding": "utf-16"}),
    "CRLF": (CLEAN.replace("\n", "\r\n"), {}),
    "empty rows": (CLEAN.replace("\n", "\n\n,,,,,\n , ,,,,\n"), {}),
    "empty column": (CLEAN.replace("\n", ",\n"), {}),
    "unnamed column": (CLEAN.removeprefix("tag"), {}),
    "title": ("Seedlings\n\n" + CLEAN, {"skiprows": 2}),
    "n/a": (CLEAN.replace(",,", ",n/a,"), {}),
    "question marks": (CLEAN.replace(",,", ",?,"), {}),
    "dashes": (CLEAN.replace(",,", ",-,"), {}),
    "mixed case": (CLEAN.replace("sand,died", "Sand,DIED"), {}),
    "spaces": (CLEAN.replace(",", " , ").replace("\n", " \n"), {}),
    "thousands": (CLEAN.replace("1200", '"1,200"'), {"thousands": ","}),
    "thousands with points": (
        EUROPEAN.replace("1200", "1.200"),
        SEMICOLONS | {"thousands": "."},
    ),
}


@pytest.mark.parametrize("case", READABLE)
def test_the_right_options_give_the_clean_table(read, case):
    content, options = READABLE[case]
    assert_holds(read(content, **options), EXPECTED)


REFUSED = {
    "wrong separator": (EUROPEAN, {}, "header.*tag;height"),
    "wrong decimal": (EUROPEAN, {"sep": ";"}, "height.*'31,5'"),
    "points for commas": (CLEAN, {"decimal": ","}, "height.*'31.5'"),
    "title": ("Seedlings\n" + CLEAN, {}, "header.*Seedlings"),
    "no header": ("".join(ROWS[1:]), {}, "header.*31.5"),
    "no rows": (ROWS[0], {}, "no rows"),
    "Windows-1252": (CLEAN.encode("cp1252"), {}, "utf-8.*decode"),
    "UTF-8 as Windows-1252": (CLEAN, {"encoding": "cp1252"}, "header.*Â°C"),
    "duplicate header": (CLEAN.replace("tag", "soil"), {}, "one 'soil'"),
    "repeated header": (CLEAN + ROWS[0], {}, r"has \['height"),
    "thousands": (CLEAN.replace("1200", '"1,200"'), {}, "water.*'1,200'"),
    "thousands as decimals": (CLEAN.replace("1200", "1.200"), {}, "1.2.*100"),
    "thousands spaced": (CLEAN.replace("1200", "1 200"), {}, "'1 200'"),
    "unquoted thousands": (CLEAN.replace("1200", "1,200"), {}, "line 2"),
    "two points": (CLEAN.replace("9.5", "9.5.1"), {}, "height.*numbers"),
    "unit": (CLEAN.replace("870", "870 ml"), {}, "water.*'870 ml'"),
    "unlisted mark": (CLEAN.replace("2,,", "2,NA,"), {}, "height.*'NA'"),
    "sentinel": (CLEAN.replace("2,,", "2,-999,"), {}, "height.*-999"),
    "infinity": (CLEAN.replace("870", "inf"), {}, "water.*inf"),
    "large totals": (CLEAN + "Total,41,54,3010,,\n", {}, "warmth.*54"),
    "small totals": (CLEAN + "Total,41,,,,\n", {}, "Total.*without a label"),
    "missing label": (CLEAN.replace("survived", ""), {}, "2.*without a label"),
    "short row": (CLEAN + "4,20\n", {}, "4.*without a label"),
    "misspelled label": (CLEAN.replace(",died", ",deid", 1), {}, "'deid'"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_anything_else_is_refused_with_its_cause(read, case):
    content, options, cause = REFUSED[case]
    with pytest.raises(ValueError, match=cause):
        read(content, **options)


def test_words_may_look_like_numbers_or_gaps(read):
    content = CLEAN.replace("died", "1").replace("survived", "0")
    words = {"soil": ["none", "clay"], "outcome": ["0", "1"]}
    table = read(content.replace("sand", "None") + ",,,,,\n", words)
    changed = {"soil": ["none", "clay", np.nan], "outcome": ["1", "0", "1"]}
    assert_holds(table, EXPECTED | changed)


@pytest.mark.parametrize("column", ["height (cm)", "soil"])
def test_the_model_needs_only_one_kind_of_column(recipe, column):
    names = recipe | {"table": recipe["table"][[column, "outcome"]]}
    for kind in ("numbers", "words"):
        names[kind] = [name for name in recipe[kind] if name == column]
    run(names, "recipe = ")
    fitted = names["recipe"].fit(names["features"], names["outcomes"])
    # A height and its gaps, or three soils and the missing one.
    assert fitted[-1].coef_.size == (4 if column == "soil" else 2)
