import schemathesis
from hypothesis import settings

from queensquare.api import create_app
from queensquare.settings import Settings

config = schemathesis.Config.from_dict(
    {
        "base-url": "http://localhost",
        "checks": {
            # A schema cannot say that a grid is square, that a range rises or that a step is not 0.
            # A problem type that does not exist is a 404.
            "positive_data_acceptance": {"expected-statuses": [200, 400, 404, 422]},
            # The service reads more than the schemas offer, such as bare arrays and `LUX`.
            "negative_data_rejection": {"enabled": False},
        },
    }
)
# Whole answers are read, so keep them small.
app = create_app(Settings(max_side=40, max_transform_order=40, max_search_seconds=1, max_pairs=50))
schema = schemathesis.openapi.from_wsgi("/openapi.yaml", app, config=config)


@schema.parametrize()
@settings(max_examples=60)
def test_answers_keep_the_contract(case):
    case.call_and_validate()
