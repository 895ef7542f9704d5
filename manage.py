#!/usr/bin/env python3
"""Run a Bunco Club or Django command in an environment that is already installed."""

from bunco_club.cli import main

if __name__ == "__main__":
    main()
