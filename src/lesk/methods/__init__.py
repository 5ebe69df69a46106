"""The ways of scoring a sense. A named method is a Variant's settings, or a module here with a `load` function."""

import importlib

from lesk.errors import LeskError
from lesk.lexicon.lexicon import Lexicon
from lesk.methods.shared.base import Method, Resources
from lesk.methods.shared.decision import Settings
from lesk.methods.shared.variant import Variant
from lesk.modules import modules_in

_USUAL_ORDER = ("accurate", "fast", "boosted", "simplified", "original", "adapted", "bayes", "first")
NAMES = tuple(dict.fromkeys([*_USUAL_ORDER, *modules_in(__path__)]))
_NEED_ENGLISH, _NEED_COUNTS = ("accurate", "fast", "boosted", "bayes"), ("boosted", "bayes")


def _obstacle(name: str, lexicon: Lexicon) -> str | None:
    if name in _NEED_ENGLISH and not lexicon.is_english:
        return f"reads only English, and {lexicon.name} is not"
    if name in _NEED_COUNTS and lexicon.store.meta["has_glossary"]:
        return "needs SemCor's counts, which a glossary lacks"
    return None


def usable(lexicon: Lexicon) -> list[str]:
    return [name for name in NAMES if not _obstacle(name, lexicon)]


def build(method: str | Variant, resources: Resources) -> Method:
    name = method.algorithm if isinstance(method, Variant) else method
    if obstacle := _obstacle(name, resources.lexicon):
        raise LeskError(f"{name} {obstacle}; use one of {', '.join(usable(resources.lexicon))}")
    if isinstance(method, Variant):
        module = importlib.import_module(f"lesk.methods.{'bayes' if name == 'bayes' else 'shared.overlap'}")
        return module.load(resources, method)  # type: ignore[no-any-return]
    return importlib.import_module(f"lesk.methods.{method}").load(resources)  # type: ignore[no-any-return]


def resolve(method: str | Variant, resources: Resources) -> tuple[str | Variant, Settings]:
    """What to build for a method, and how to turn its scores into decisions."""
    if isinstance(method, Variant):
        return method, Settings()
    if method not in NAMES:
        raise LeskError(f"unknown method {method!r}; the methods are {', '.join(NAMES)}")
    tuned = resources.model("settings").meta["methods"].get(method)
    if not tuned:  # the method is newer than the models
        return method, Settings(calibration=(1.0, 0.0))
    return Variant(**tuned["variant"]) if "variant" in tuned else method, Settings(**tuned["decision"])
