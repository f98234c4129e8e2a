"""Reaching Redis: one server, a master behind Sentinels, or a cluster."""
