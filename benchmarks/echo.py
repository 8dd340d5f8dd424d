"""The yardstick for HTTP: a bare Flask route that reads JSON and writes it back."""

import orjson
from flask import Flask, Response, request

app = Flask(__name__)


@app.post("/echo")
def echo() -> Response:
    return Response(orjson.dumps(orjson.loads(request.get_data())), mimetype="application/json")


@app.get("/healthz")
def health() -> str:
    return "ok"
