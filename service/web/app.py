"""Building the Flask app."""

from flask import Flask

from service.backend import Backend
from service.settings import Settings
from service.web import problems
from service.web.bodies import MAX_BODY_BYTES
from service.web.routes import bots, docs, games, health


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    app.extensions["skipbo"] = Backend(settings)
    for routes in (games, bots, health, docs):
        app.register_blueprint(routes.blueprint)
    app.register_error_handler(Exception, problems.respond)
    return app
