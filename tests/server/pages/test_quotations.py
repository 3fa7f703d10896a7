from hypothesis import given
from hypothesis import strategies as st

from kgbuild.corpus.process import Mention, Process
from kgbuild.knowledge.profile import Evidence, Fact, Filler, Profile
from kgbuild.role import ROLES
from kgbuild.server.pages.quotations import Quoter

OFFSETS = st.integers(-2, 14)


@given(st.text(max_size=12), st.lists(st.tuples(OFFSETS, OFFSETS), min_size=4, max_size=4))
def test_any_spans_leave_the_sentence_whole(text, spans):
    mention = Mention("p", text, "d")
    facts = tuple(
        Fact(role, Filler("f"), 1, 1, 1, True, (Evidence(mention, *span, 1),))
        for role, span in zip(ROLES, spans, strict=True)
    )
    quoter = Quoter(Profile(Process("p"), facts))
    for fact, (start, end) in zip(facts, spans, strict=True):
        [quotation] = quoter.quote(fact)
        assert "".join(piece.text for piece in quotation.pieces) == text
        cited = [piece.text for piece in quotation.pieces if piece.cited]
        assert cited == [text[start:end]] * (0 <= start < end <= len(text))
