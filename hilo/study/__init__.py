"""A study: the table that a site is about, who sits at it, and any rules of its own."""

from hilo.study.entries import typed_rules
from hilo.study.file import read_study
from hilo.study.study import Study

__all__ = ["Study", "read_study", "typed_rules"]
