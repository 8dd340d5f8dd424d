"""The WSGI entry point: `gunicorn wsgi:app`."""

from app.server import prepared_app

app = prepared_app()
