"""The rules, as pure functions over immutable values.

There is one package for each kind of stream, and each has the same parts:

    commands    what can be asked
    events      what has happened
    state       what the events add up to
    decide      (state, command, now) -> events, or a refusal. No events means nothing to do.
    evolve      (state, event) -> state. It checks no rule.

Before a stream's first event, its state is None.
"""
