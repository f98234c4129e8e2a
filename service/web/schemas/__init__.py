"""The shapes of requests, which marshmallow checks, and of answers, which it only describes."""
