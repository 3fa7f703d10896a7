from hypothesis import given
from hypothesis import strategies as st

from kgbuild.server.negotiation import ANSWER_TYPES, acceptable

FRAGMENTS = [*ANSWER_TYPES, "*/*", "text/*", ",", ";", "q=", "0", ".5", "nan", "-1", " ", '"']


@given(st.lists(st.sampled_from(FRAGMENTS)).map("".join))
def test_any_header_gives_offered_types_once_each(header):
    found = acceptable(header)
    assert len(found) == len(set(found) & set(ANSWER_TYPES))


@given(st.dictionaries(st.sampled_from(ANSWER_TYPES), st.integers(0, 1000), min_size=1))
def test_types_come_in_order_of_quality(qualities):
    header = ",".join(f"{kind};q={quality / 1000}" for kind, quality in qualities.items())
    expected = sorted(filter(qualities.get, qualities), key=lambda kind: -qualities[kind])
    assert list(acceptable(header)) == expected
