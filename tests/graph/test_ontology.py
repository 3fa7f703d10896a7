import owlrl
import pyshacl
import pytest
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Namespace, URIRef

from kgbuild.graph.vocabulary import DEFAULT_BASE, PK, PREFIXES
from kgbuild.resources import ONTOLOGY

ONTOLOGY_GRAPH = Graph().parse(ONTOLOGY / "kgbuild.ttl")
ERROR = URIRef("http://www.daml.org/2002/03/agents/agent-ont#error")
HEADER = "".join(f"@prefix {name}: <{value}> .\n" for name, value in PREFIXES.items())
OURS = Namespace(PK)
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def closure(graph):
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    return graph


def test_every_term_in_use_is_declared(sample):
    used = {*sample.to_rdflib().predicates(), *sample.to_rdflib().objects(None, RDF.type)}
    assert used - set(ONTOLOGY_GRAPH.subjects(RDF.type)) == {RDF.type, RDFS.label}


def test_our_terms_are_documented():
    for term in {term for term in ONTOLOGY_GRAPH.subjects() if term.startswith(PK)}:
        needed = {RDFS.label, SKOS.definition}
        if {OWL.ObjectProperty, OWL.DatatypeProperty} & set(ONTOLOGY_GRAPH[term : RDF.type]):
            needed |= {RDFS.domain, RDFS.range}
        assert needed <= set(ONTOLOGY_GRAPH.predicates(term)), term


def test_the_graph_is_consistent_under_owl_rl(sample):
    inferred = closure(ONTOLOGY_GRAPH + sample.to_rdflib())
    assert not list(inferred.objects(None, ERROR))
    assert (None, OURS.typicalFiller, None) in inferred


def test_the_reasoner_would_notice_a_clash():
    clash = Graph().parse(data=HEADER + "<x:a> pk:result <x:b> . <x:b> a pk:Sentence .")
    assert list(closure(ONTOLOGY_GRAPH + clash).objects(None, ERROR))


def test_the_graph_and_its_export_pass_the_shapes(sample, tmp_path):
    assert sample.validate() == []
    sample.export(tmp_path / "graph.ttl")
    shapes = str(ONTOLOGY / "shapes.ttl")
    conforms, _, report = pyshacl.validate(
        str(tmp_path / "graph.ttl"), shacl_graph=shapes, meta_shacl=True
    )
    assert conforms, report


def test_a_filler_named_like_a_process_is_its_own_node(sample):
    query = 'SELECT ?kind { [ skos:prefLabel "erosion"@en ; a pk:Filler ] skos:closeMatch/a ?kind }'
    assert sample.query(query).rows == ((PK + "Process",),)


SOUND = """<x:fact> a pk:RoleAssertion ; pk:process <process/erosion> ; pk:role pk:result ;
    pk:filler <concept/rock> ; pk:rank 1 ; pk:confidence 0.5 ; pk:support 1 ; pk:evidence <x:span> .
<x:span> a pk:Span ; oa:hasSource <x:sentence> ; oa:hasSelector <x:selector> .
<x:selector> a oa:TextPositionSelector ; oa:start 0 ; oa:end 4 .
<x:sentence> a pk:Sentence ; pk:text "Rock"@en ; prov:wasQuotedFrom <document/Photosynthesis> ."""


@pytest.mark.parametrize(
    ("sound", "broken", "message"),
    [
        ("0.5", "1.5", "<= "),
        ("pk:rank 1", "pk:rank 2", "without ties or gaps"),
        ("pk:rank 1", 'pk:rank "first"', "datatype"),
        ("pk:result", "pk:cause", "not in list"),
        ("; pk:evidence <x:span>", "", "needs evidence"),
        ("oa:end 4", "oa:end 5", "ends after"),
        ("<concept/rock>", "<concept/nothing>", "pk:Filler"),
    ],
)
def test_the_shapes_catch_a_broken_fact(graph, tmp_path, sound, broken, message):
    (tmp_path / "fact.ttl").write_text(
        f"{HEADER}@base <{DEFAULT_BASE}> .{SOUND.replace(sound, broken)}"
    )
    graph.load(tmp_path / "fact.ttl")
    assert any(message in violation.message for violation in graph.validate())
    assert graph.profile("erosion").process.label == "erosion"
