"""Checks hand-written YAML against a pydantic model, and reports every fault with its line."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from paperportal.diagnostics import Diagnostic, PortalError, failure
from paperportal.messages import did_you_mean

Step = str | int
Model = TypeVar("Model", bound=BaseModel)

YAML_REMEDY = "Check the indentation, and put quotes around text that holds a colon or starts with a symbol."
# By the first word of pydantic's error type.
_REMEDIES = {
    "missing": "Add it.",
    "list": "Put the items in brackets, as in [one, two].",
    "string": 'Put the text in quotes: without them, YAML takes "#" for a comment and ":" for a key.',
    "date": "Write it as 2026-07-14.",
    "bool": "Write true or false.",
    "literal": "Write one of those, in lower case.",
}


class Strict(BaseModel):
    """A frozen model that rejects unknown keys, so that a typo is never ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)


def syntax_error(error: yaml.YAMLError, file: str) -> PortalError:
    """PyYAML's complaint as one of ours."""
    mark = getattr(error, "problem_mark", None)
    return failure(
        "yaml-syntax",
        f"this is not valid YAML: {getattr(error, 'problem', None) or error}",
        YAML_REMEDY,
        file,
        mark.line + 1 if mark else None,
    )


def line_of(node: yaml.Node | None, path: Sequence[Step]) -> int | None:
    """The line of the deepest part of `path` that the composed document has."""
    line = None
    for step in path:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == str(step):
                    line, node = key.start_mark.line + 1, value
                    break
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
            line = node.start_mark.line + 1
    return line


def validate(
    model: type[Model], data: object, file: str, document: yaml.Node | None, at: Sequence[Step] = ()
) -> Model:
    """`data` as a `model`. It stands at the path `at` of `document`, which is `file` composed."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            path = fault["loc"]
            key = str(path[-1]) if path else "the top level"
            if fault["type"] == "extra_forbidden":
                message, remedy = f"unknown key '{key}'", _for_unknown_key(model, path)
            else:
                where = ".".join(map(str, path)) or key
                message = f"{where}: {fault['msg'].removeprefix('Value error, ')}"
                remedy = _REMEDIES.get(fault["type"].partition("_")[0], "Correct the value.")
                if fault["type"] == "string_type" and isinstance(fault["input"], list):
                    remedy = "Give one value, not a list. If the brackets are part of it, put it in quotes."
            line = line_of(document, (*at, *path))
            faults.append(Diagnostic("error", "invalid-value", message, remedy, file, line))
        raise PortalError(*faults) from None


def _for_unknown_key(model: type[BaseModel], path: Sequence[Step]) -> str:
    key = str(path[-1])
    for name, spec in model.model_fields.items():
        if key in get_args(spec.annotation):  # a value written as a key, as in "withdrawn: true"
            return f"Did you mean '{name}: {key}'?"
    own = [spec.alias or name for name, spec in model.model_fields.items()]
    known = own if len(path) == 1 else dict.fromkeys(key for key in _keys(model) if key not in own)
    return did_you_mean(key, set(_keys(model))) or f"Known here: {', '.join(known)}."


def _keys(annotation: object) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, spec in annotation.model_fields.items():
            yield spec.alias or name
            yield from _keys(spec.annotation)
    for argument in get_args(annotation):
        yield from _keys(argument)
