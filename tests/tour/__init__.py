"""A walk through every page of the sample club.

A scene starts from an empty database, and yields a browser page each time it has something new to
show. `tests/test_every_page.py` lists the scenes.
"""
