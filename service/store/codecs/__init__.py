"""Events as stream entries. Stored streams must open in every later release.

So add to these formats, and change nothing in them. For a change, see `upcasting`.
"""
