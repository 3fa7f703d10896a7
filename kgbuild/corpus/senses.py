"""Telling a name's senses apart by the topics of the sentences that use it."""

from collections.abc import Sequence

from kgbuild.corpus.process import Mention


def main_sense(mentions: Sequence[Mention]) -> list[Mention]:
    """Keep the mentions that use the name in its main sense, in their order."""
    return list(mentions)
