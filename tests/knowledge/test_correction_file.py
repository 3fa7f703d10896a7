import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.errors import InputError
from kgbuild.knowledge.correction_file import MOST_LINES, Change, read_corrections
from kgbuild.role import Role

HEADER = "correction,process,role,filler,into\n"
ROWS = "add,melting,enabler,café heat,\nreject,observation,,,\nmerge,,,steam,water vapor\n"
EXPECTED = [
    (Change.ADD, "melting", Role.ENABLER, "café heat", ""),
    (Change.REJECT, "observation", None, "", ""),
    (Change.MERGE, "", None, "steam", "water vapor"),
]


def read(folder, content):
    path = folder / "corrections.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(c.change, c.process, c.role, c.filler, c.into) for c in read_corrections(path)]


@pytest.mark.parametrize(
    "content",
    [
        ROWS,
        "version,1,,,\n" + HEADER + ROWS,
        "# version 1\n\n# Year 9; don't \"guess\n" + ROWS,
        "Year 9; spring, draft\n,,,,\n" + HEADER.upper() + ROWS + ",,,,\n",
        "sep=;\n" + (HEADER + ROWS).replace(",", ";"),
        (HEADER + ROWS).replace(",", "\t").encode("utf-16"),
        (HEADER + ROWS).replace("\n", "\r\n").encode("utf-8-sig"),
        ROWS.replace(",", " , ").encode("cp1252"),
        ROWS.replace("add", "Add").replace("enabler", "Enablers"),
        'process,correction,why,into,filler,role\nmelting,add,"see p. 4, top",,café heat,enabler\n'
        "observation,reject\n,merge,,water vapor,steam\n",
    ],
)
def test_files_as_people_save_them_read_alike(tmp_path, content):
    assert read(tmp_path, content) == EXPECTED


def test_a_quoted_name_keeps_its_comma(tmp_path):
    [(*_, filler, _)] = read(tmp_path, 'add, glycolysis, result, "1,3-BPG"')
    assert filler == "1,3-BPG"


def test_an_empty_file_holds_no_corrections(tmp_path):
    assert read(tmp_path, "") == read(tmp_path, HEADER) == []


@pytest.mark.parametrize(
    ("row", "remedy"),
    [
        ("delete,melting", "add, reject or merge"),
        ("reject melting", "then a comma"),
        ("add,melting,cause,heat", "undergoer, enabler, action or result"),
        ("add,melting,enabler", "a process, a role and a filler"),
        ("add,melting,enabler,heat,salt", "one filler a line"),
        ("merge,,,steam", "two fillers"),
        ("merge,,,steam,vapor,mist", "too many cells"),
        ("reject,melting,enabler", "a process alone, or a fact"),
        ("reject", "a process alone, or a fact"),
        ("reject,???", "not a name"),
        ("reject," + "x" * 201, "at most 200"),
        ('add,melting,enabler,"heat\nreject,boiling', "never closes"),
    ],
)
def test_a_mistake_names_its_line_and_remedy(tmp_path, row, remedy):
    with pytest.raises(InputError, match=f"(line|row) 3.*{remedy}"):
        read(tmp_path, f"{HEADER}\n{row}\n")


@pytest.mark.parametrize("stamp", ["version,2,,,", "# Version 2", "version: 2"])
def test_a_newer_version_is_refused_before_its_rows_are_read(tmp_path, stamp):
    with pytest.raises(InputError, match=r"version 2 .* Upgrade"):
        read(tmp_path, f"{stamp}\nsplit,melting\n")


def test_a_huge_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="over 10,000 lines"):
        read(tmp_path, "reject,melting\n" * (MOST_LINES + 1))


@given(st.lists(st.sampled_from([*',;"\t\n#x ', "add", "reject", "merge", "result", HEADER])))
def test_any_text_gives_complete_corrections_or_a_message(tmp_path_factory, pieces):
    try:
        rows = read(tmp_path_factory.getbasetemp(), "".join(pieces))
    except InputError as error:
        assert re.search(r"(line|row) \d", str(error))
    else:
        assert all(process or filler for _, process, _, filler, _ in rows)
