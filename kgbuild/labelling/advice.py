"""What a user should know about a model before trusting it."""

from collections.abc import Iterator, Sequence

from kgbuild.labelling.tuning import FOLDS, LEAST_SPANS, can_tune
from kgbuild.role import ROLES
from kgbuild.roles.spans import Sentence


def training_warnings(sentences: Sequence[Sentence]) -> Iterator[str]:
    """Say what a model trained on these sentences will lack."""
    seen = {span.role for sentence in sentences for span in sentence.spans or ()}
    if missing := [role for role in ROLES if role not in seen]:
        yield f"No span is labelled {' or '.join(missing)}, so the model will not find any."
    if not can_tune(sentences):
        yield (
            f"With fewer than {LEAST_SPANS} labelled spans or {FOLDS} processes, the model will "
            "be weak and inference keeps its default settings. Label more sentences."
        )
    if not any(sentence.complete for sentence in sentences):
        yield (
            "No sentence is fully labelled, so the model can label given spans but is poor at "
            'finding them. Add "complete": true to the sentences that list all their roles.'
        )
