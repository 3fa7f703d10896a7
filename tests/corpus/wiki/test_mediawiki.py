"""Against Debian's packages mediawiki, php-cli and php-sqlite3."""

import os
import re
import subprocess
import time

import pytest

from kgbuild.corpus.passage import Passage
from kgbuild.corpus.wiki.pages import HITS_PER_PATTERN, Wiki

pytestmark = pytest.mark.integration

MEDIAWIKI = "/usr/share/mediawiki"
PAGES = {
    "Evaporation": "'''Evaporation''' is the process by which [[water]] becomes vapor.<ref>A book."
    "</ref>\n== Causes ==\nHeat drives evaporation.\n== References ==\n<references/>",
    "Drying": "#REDIRECT [[Evaporation]]",
    "Granite": "Granite is a hard rock.",
    **{f"Lake {n}": f"Evaporation occurs when the sun warms lake {n}." for n in range(7)},
}


@pytest.fixture(scope="module")
def api_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wiki")
    settings = folder / "LocalSettings.php"
    options = {"env": os.environ | {"MW_CONFIG_FILE": str(settings)}, "cwd": folder}

    def maintain(script, *arguments):
        command = ["php", f"{MEDIAWIKI}/maintenance/{script}.php", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr

    log = folder / "server.log"
    with log.open("w") as output:
        command = ["php", "-S", "127.0.0.1:0", "-t", MEDIAWIKI]
        server = subprocess.Popen(command, stdout=output, stderr=output, **options)
    try:
        while not (address := re.search(r"http://[\d.:]+", log.read_text())):
            assert server.poll() is None, log.read_text()
            time.sleep(0.05)
        maintain(
            "install",
            *("--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", "--extensions=Cite"),
            *(
                f"--server={address[0]}",
                "--scriptpath=",
                "--pass=only-for-this-test",
                "Test",
                "Ann",
            ),
        )
        for title, text in PAGES.items():
            (folder / f"{title}.wiki").write_text(text)
        maintain("importTextFiles", *sorted(folder.glob("*.wiki")))
        maintain("rebuildtextindex")
        yield f"{address[0]}/api.php"
    finally:
        server.terminate()
        server.wait()


def test_the_article_and_search_hits(api_url, tmp_path):
    with Wiki(api_url, cache=tmp_path) as wiki:
        article, *lakes = wiki.gather("evaporation")
    assert article.url.endswith("/Evaporation") and article.revision > 0
    assert article.passages == (
        Passage("Evaporation is the process by which water becomes vapor."),
        Passage("Heat drives evaporation.", "Causes"),
    )
    assert [page.title[:4] for page in lakes] == ["Lake"] * HITS_PER_PATTERN


def test_a_redirect_and_an_unknown_name(api_url, tmp_path):
    with Wiki(api_url, cache=tmp_path) as wiki:
        assert [page.title for page in wiki.gather("drying")] == ["Evaporation"]
        assert wiki.gather("zorbing") == []
