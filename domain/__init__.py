"""The rules of Skip-Bo, as pure functions over immutable values.

`decide` turns a command into an event or refuses it. `evolve` applies an event to a game.
`view` and `redact` are the only ways for either to be shown to anyone.
"""
