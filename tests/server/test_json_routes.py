import json
from urllib.parse import quote

import pytest
from jsonschema import validate
from openapi_spec_validator import validate as validate_openapi

from kgbuild.graph.templates import templates
from kgbuild.server.openapi import document

QUESTION = "a puddle dries up in the sun and the water becomes a gas"


def test_a_profile_is_what_show_prints(server, run):
    shown = run("show", "evaporation", "--format", "json", "--store", server.store)
    assert server.get("/api/processes/Evaporate").json() == json.loads(shown.stdout)


def test_every_listed_process_has_a_profile(server):
    names = server.get("/api/processes").json()["processes"]
    profiles = [server.get(f"/api/processes/{quote(name, safe='')}").json() for name in names]
    assert len(names) == 4
    assert [profile["process"]["label"] for profile in profiles] == names


def test_a_template_takes_parameters_and_gives_any_format(server):
    path = "/api/templates/feeds?process=evaporate"
    rows = server.get(path).json()["results"]["bindings"]
    assert {row["consumer"]["value"] for row in rows} == {"condensation", "evaporation"}
    table = server.get(path, headers={"Accept": "text/csv"}).text
    assert "evaporation,water vapor,condensation" in table


def test_a_parameter_stays_text(server, markup):
    rows = server.get("/api/templates/by-filler", params={"filler": markup}).json()
    assert [row["filler"]["value"] for row in rows["results"]["bindings"]] == [markup]


def test_recognition_by_get_and_post(starter_server):
    options = ["Freezing", "Evaporation", "juggling"]
    asked = {"question": QUESTION, "explain": True, "id": "7"}
    got = starter_server.get("/api/recognize", params=asked | {"option": options}).json()
    posted = starter_server.post("/api/recognize", json=asked | {"options": options}).json()
    assert got == posted
    assert (got["id"], got["ranking"][0]["process"], len(got["ranking"])) == ("7", "Evaporation", 3)
    assert got["ranking"][0]["matches"]
    assert starter_server.post("/sparql", data={"query": got["sparql"]}).is_success


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/api/processes/evaporatoin", 404, "Did you mean evaporation"),
        ("/api/processes/%00%FF", 404, "no process"),
        ("/api/templates/nothing", 404, "by-filler"),
        ("/api/templates/profile", 400, "needs process"),
        ("/api/templates/profile?process=nothing", 404, "no process"),
        ("/api/templates/feeds?proces=freezing", 400, "It takes process"),
        ("/api/templates/recognize?limit=ten", 400, "whole number"),
        ("/api/recognize", 400, "question"),
        ("/api/recognize?question=ice&limit=0", 400, "limit"),
        ("/api/recognize?question=...", 400, "no words"),
        ("/api/nothing", 404, "/api lists"),
    ],
)
def test_errors_are_json(starter_server, path, status, cause):
    response = starter_server.get(path)
    assert response.status_code == status
    assert cause in response.json()["error"]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        '{"question": 1}',
        '{"question": "ice", "options": "melting"}',
        r'{"question": "\ud800"}',
        '{"question": "ice", "x": ' + "[" * 100_000,
    ],
    ids=lambda body: body[:30],
)
def test_a_bad_body(server, body):
    headers = {"Content-Type": "application/json"}
    response = server.post("/api/recognize", content=body, headers=headers)
    assert (response.status_code, '"question"' in response.json()["error"]) == (400, True)


def test_openapi_is_valid_and_lists_every_template(server):
    api = server.get("/openapi.json").json()
    validate_openapi(api)
    assert {f"/api/templates/{name}" for name in templates()} <= api["paths"].keys()


@pytest.mark.parametrize("path", document()["paths"])
def test_each_route_answers_its_example_as_openapi_says(starter_server, path):
    api = document()
    operation = api["paths"][path]["get"]
    examples = {p["name"]: p["example"] for p in operation.get("parameters", ()) if "example" in p}
    response = starter_server.get(path.format(**examples), params=examples)
    assert response.status_code == 200, response.text
    promised = operation["responses"]["200"]
    promised = api["components"]["responses"].get(promised.get("$ref", "").split("/")[-1], promised)
    schema = promised["content"][response.headers["Content-Type"]]["schema"]
    validate(response.json(), schema | {"components": api["components"]})
