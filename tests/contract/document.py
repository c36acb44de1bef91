"""openapi.yaml, with its references followed."""

import yaml

from tests.servers import TOP

PATH = TOP / "openapi.yaml"
WRITTEN = yaml.safe_load(PATH.read_text(encoding="utf-8"))


def _followed(node):
    if isinstance(node, list):
        return [_followed(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        return _followed(WRITTEN["components"][section][name]) | {"title": name}
    return {key: _followed(value) for key, value in node.items()}


SCHEMAS = _followed(WRITTEN["components"]["schemas"])
OPERATIONS = {
    (method.upper(), path): _followed(operation)
    for path, methods in WRITTEN["paths"].items()
    for method, operation in methods.items()
}
