"""The rules in plain words."""

from hilo.explain.card import how_to_play
from hilo.explain.idle import idle_settings
from hilo.explain.terms import glossary

__all__ = ["glossary", "how_to_play", "idle_settings"]
