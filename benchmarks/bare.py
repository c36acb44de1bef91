"""The peer for request rates: one bare Flask route, under the service's own gunicorn settings."""

import sys

from flask import Flask

from queensquare.server.application import Application, options
from queensquare.settings import Settings

app = Flask(__name__)


@app.get("/")
def hello():
    return {"hello": "world"}


class Bare(Application):
    def load(self):
        return app


if __name__ == "__main__":
    _, _, port, _, workers = sys.argv
    Bare(options("127.0.0.1", int(port), int(workers), Settings()), Settings()).run()
