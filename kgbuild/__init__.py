"""Learn what undergoes, enables and results from each process in science text.

``build`` fills a store from documents, and ``KnowledgeGraph`` reads it. Each name is imported on
first use, so that a program which only queries never loads the parser.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from kgbuild.api import KnowledgeGraph as KnowledgeGraph
    from kgbuild.building.build import build as build
    from kgbuild.building.remove import remove as remove
    from kgbuild.building.report import BuildReport as BuildReport
    from kgbuild.errors import KgbuildError as KgbuildError
    from kgbuild.inference.modes import Inference as Inference
    from kgbuild.knowledge.profile import Fact as Fact
    from kgbuild.knowledge.profile import Profile as Profile
    from kgbuild.labelling.evaluation import cross_validate as cross_validate
    from kgbuild.labelling.evaluation import evaluate as evaluate
    from kgbuild.labelling.model import Model as Model
    from kgbuild.labelling.records import read_labelled as read_labelled
    from kgbuild.recognition.results import Recognition as Recognition
    from kgbuild.role import Role as Role
    from kgbuild.roles.spans import Sentence as Sentence
    from kgbuild.roles.spans import Span as Span
    from kgbuild.syntax.analysis import analyse as analyse
    from kgbuild.syntax.logic_form import logic_forms as logic_forms

_HOMES = {
    "KnowledgeGraph": "api",
    "build": "building.build",
    "remove": "building.remove",
    "BuildReport": "building.report",
    "KgbuildError": "errors",
    "Inference": "inference.modes",
    "Fact": "knowledge.profile",
    "Profile": "knowledge.profile",
    "cross_validate": "labelling.evaluation",
    "evaluate": "labelling.evaluation",
    "read_labelled": "labelling.records",
    "Model": "labelling.model",
    "Recognition": "recognition.results",
    "Role": "role",
    "Sentence": "roles.spans",
    "Span": "roles.spans",
    "analyse": "syntax.analysis",
    "logic_forms": "syntax.logic_form",
}


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]


if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'kgbuild' has no attribute {name!r}")
        return getattr(import_module(f"kgbuild.{_HOMES[name]}"), name)
