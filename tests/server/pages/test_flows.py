from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from kgbuild.corpus.process import Process
from kgbuild.knowledge.profile import Fact, Filler, Profile
from kgbuild.role import Role
from kgbuild.server.pages.atlas import Atlas
from kgbuild.server.pages.flows import cycles, junctions
from kgbuild.server.pages.ring import ring


def atlas_of(changes):
    """Make a graph from each process's undergoers and results."""
    return Atlas(
        Profile(
            Process(name),
            tuple(
                Fact(role, Filler(thing), 1, 0.9, 1, True, ())
                for role, things in zip((Role.UNDERGOER, Role.RESULT), sides, strict=True)
                for thing in things
            ),
        )
        for name, sides in changes.items()
    )


THINGS = st.sets(st.sampled_from("uvwxyz"), max_size=3)


@given(st.dictionaries(st.sampled_from("abcdefg"), st.tuples(THINGS, THINGS)))
def test_only_true_links_are_drawn_and_none_is_lost(changes):
    links = {
        (maker, thing, user)
        for maker in changes
        for user in changes.keys() - {maker}
        for thing in changes[maker][1] & changes[user][0]
    }
    joints = junctions(atlas_of(changes))
    assert sum(joint.links for joint in joints) == len(links)
    for cycle in cycles(joints):
        assert {(link.maker, link.thing, link.user) for link in cycle} <= links
        assert [link.user for link in cycle] == [link.maker for link in (*cycle[1:], cycle[0])]


def test_the_names_on_a_long_cycle_do_not_overlap():
    things = ["magma", "igneous rock", "sediment", "sedimentary rock", "magma"]
    names = ["crystallization", "mechanical weathering", "cementation", "partial melting"]
    changes = {name: ([things[n]], [things[n + 1]]) for n, name in enumerate(names)}
    [cycle] = cycles(junctions(atlas_of(changes)))
    stops = ring(cycle).stops
    assert len(stops) == 8
    for a, b in combinations(stops, 2):
        assert 2 * abs(a.x - b.x) >= a.width + b.width or 2 * abs(a.y - b.y) >= a.height + b.height


def test_a_dense_graph_of_500_processes_has_cycles():
    changes = {f"p{n}": ([f"t{n % 7}", f"t{n % 11}"], [f"t{n % 13}", "heat"]) for n in range(500)}
    assert cycles(junctions(atlas_of(changes)))
