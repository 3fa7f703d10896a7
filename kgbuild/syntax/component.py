"""A spaCy component that puts a document's logical arguments in ``doc._.arguments``."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from kgbuild.syntax.arguments import Argument, ArgumentRole, find_arguments

NAME = "kgbuild_arguments"


class ArgumentIdentifier:
    """Goes after the tagger, the parser and the lemmatiser."""

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        """Annotate documents in batches."""
        for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call]
            for doc, arguments in zip(batch, find_arguments(batch), strict=True):
                # Plain values survive `Doc.to_bytes`, and so `nlp.pipe(n_process=...)`.
                doc.user_data[NAME] = [
                    (verb, head, str(role), *rest)
                    for verb, head, role, *rest in map(astuple, arguments)
                ]
                yield doc


def _read_arguments(doc: Doc) -> list[Argument]:
    rows = doc.user_data.get(NAME, ())
    return [Argument(verb, head, ArgumentRole(role), *rest) for verb, head, role, *rest in rows]


@Language.factory(
    NAME, requires=["token.tag", "token.dep", "token.lemma"], assigns=["doc._.arguments"]
)
def make_component(nlp: Language, name: str) -> ArgumentIdentifier:
    """Make the component, for ``nlp.add_pipe("kgbuild_arguments")``."""
    Doc.set_extension("arguments", getter=_read_arguments, force=True)
    return ArgumentIdentifier()
