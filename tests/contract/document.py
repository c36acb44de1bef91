"""openapi.yaml, with its references followed, and the app's views under the same keys."""

import yaml

from queensquare.api import create_app
from queensquare.api.http.middleware import template
from queensquare.settings import Settings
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

APP = create_app(Settings())
VIEWS = {
    (method, template(rule.rule)): APP.view_functions[rule.endpoint]
    for rule in APP.url_map.iter_rules()
    for method in rule.methods - {"HEAD", "OPTIONS"}
    if rule.endpoint != "pages.asset"  # the pages' own files are no interface
}


def json_schema(operation):
    """Of its 200, if that can be JSON."""
    content = operation["responses"]["200"].get("content", {})
    return content.get("application/json", {}).get("schema")
