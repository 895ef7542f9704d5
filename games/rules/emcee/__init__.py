"""What the emcee says: plain functions of a night so far and of the club's history.

A *fact* is something true of the night, and a *line* is a fact or two put into words. A round has
one line at most, besides its *call*, which says who moves where.
"""
