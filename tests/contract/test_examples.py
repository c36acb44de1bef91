"""An example's name ties its parameters and its body to the answer that they must get."""

import pytest

from tests.contract.document import OPERATIONS


def contents(holder):
    return holder.get("content", {}).items()


def cases():
    for (method, path), operation in OPERATIONS.items():
        for status, response in operation["responses"].items():
            for media_type, content in contents(response):
                for name, example in content.get("examples", {}).items():
                    case = method, path, name, int(status), media_type, example["value"]
                    yield pytest.param(*case, id=f"{operation['operationId']}-{name}")


def inputs(operation):
    yield from ((p["in"], p["name"], p) for p in operation.get("parameters", []))
    yield from (("body", kind, body) for kind, body in contents(operation.get("requestBody", {})))


@pytest.mark.parametrize(("method", "path", "name", "status", "media_type", "value"), list(cases()))
def test_an_example_is_the_real_answer(client, method, path, name, status, media_type, value):
    given = {"path": {}, "query": {}, "body": {}}
    for place, key, holder in inputs(OPERATIONS[method, path]):
        if "value" in holder.get("examples", {}).get(name, {}):
            given[place][key] = holder["examples"][name]["value"]
    body = given["body"].get("application/json")
    url = path.format(**given["path"])
    response = client.open(url, method=method, query_string=given["query"], json=body)
    assert (response.status_code, response.mimetype) == (status, media_type)
    assert (response.json if response.is_json else response.text) == value


def test_no_example_escapes_the_replay():
    replayed = {case.values[:3] for case in cases()}
    for key, operation in OPERATIONS.items():
        for _, _, holder in inputs(operation):
            # One with no value only keeps Swagger UI from filling the parameter in.
            given = [name for name, each in holder.get("examples", {}).items() if "value" in each]
            assert {(*key, name) for name in given} <= replayed
