import pytest

from kgbuild.corpus.process_list import read_process_list
from kgbuild.errors import InputError
from kgbuild.resources import DATA

NAMES = ["melting", "water cycle", "erosion"]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "list").write_bytes(text.encode(encoding))
        return read_process_list(tmp_path / "list")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "melting\r\n\r\n  water  cycle\t\r\nerosion\r\nmelting",
        "melting, water cycle, erosion.",
        "melting,water cycle,erosion",
        "melting; water cycle\nerosion",
        "melting,\nwater cycle,\nerosion,\n",
        "Processes: melting, water cycle and erosion",
        "Processes to look up:\n- melting\n* water cycle\n•\terosion",
        "Year 7 science\n\n1. melting\n2) water cycle\n(3) erosion",
        "Water:\n- melting\n- water cycle\nRock:\n- erosion",
        "# mine\nmelting  # of ice, mostly\nwater cycle\n// rain\nerosion",
        "melting - ice, to water\nwater cycle (rain, rivers)\nerosion: rock is worn",
        '["melting", "water cycle", "erosion"]',
        "Process\nmelting\nwater cycle\nerosion",
        'My notes\n\n"Process name"\n"melting"\n"water cycle"\n"erosion"',
        'Export,,\n,,\nId,Process,Notes\n1,melting,"ice, snow"\n2,water cycle,\n3,erosion,rain',
        "sep=;\nName;Process\nAnn;melting\nBo;water cycle\nCy;erosion",
        "#\tTerm\tUnit\n1\tmelting\theating\n2\twater cycle\tcooling\n3\terosion\t",
        "Thing,Notes\nmelting,ice\nwater cycle,rain\nerosion,rock",
        "1,melting,physics\n2,water cycle,weather\n3,erosion,geology",
        "melting\tice turns to water\nwater cycle\train falls\nerosion\trock is worn",
        ",melting\n,water cycle\n,erosion",
        "| Process | Notes |\n|---|---|\n| melting | a |\n| water cycle | b |\n| erosion | c |",
    ],
)
def test_lists_as_people_write_them(read, text):
    assert read(text) == NAMES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    assert read("Process\nsautéing", encoding) == ["sautéing"]


@pytest.mark.parametrize(
    "first", ["Haber process", "processed", "processing", "EVAPORATION", "protein export", "rain"]
)
def test_a_real_name_is_never_a_header(read, first):
    assert read(f"{first}\n\nmelting") == [first, "melting"]


def test_a_grid_of_names(read):
    assert read("melting,erosion\nrain,osmosis") == ["melting", "erosion", "rain", "osmosis"]


def test_the_starter_list_is_read_whole():
    path = DATA / "starter" / "processes.txt"
    assert read_process_list(path) == path.read_text("utf-8").splitlines()


@pytest.mark.parametrize("text", ["", "# none yet", "Process\n", "Process,Notes\n", "1\n2"])
def test_a_list_without_names(read, text):
    with pytest.raises(InputError, match="names no process"):
        read(text)
