"""Checking all that is stored against the rules, beside live traffic."""
