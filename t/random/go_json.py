"""JSON as Go's encoding/json spells it, with every number kept as its token."""

import json
from dataclasses import dataclass

ESCAPED_FOR_HTML = {ord(character): f"\\u{ord(character):04x}" for character in "<>&\u2028\u2029"}


@dataclass(frozen=True)
class Number:
    """A number that a float would round or respell."""
    token: str


def loads(text):
    return json.loads(text, parse_float=Number)


def dumps(value, indented):
    return spell(value, "\n" if indented else "") + "\n"


def spell(value, margin):
    """The margin is what starts a line at this depth: nothing, in the one-line layout."""
    if isinstance(value, Number):
        return value.token
    if isinstance(value, str):
        return json.encoder.encode_basestring(value).translate(ESCAPED_FOR_HTML)
    if not value or not isinstance(value, (dict, list)):
        return json.dumps(value)
    inner, colon = (margin + "  ", ": ") if margin else ("", ":")
    if isinstance(value, dict):
        brackets = "{}"
        items = [spell(name, inner) + colon + spell(item, inner) for name, item in value.items()]
    else:
        brackets = "[]"
        items = [spell(item, inner) for item in value]
    return brackets[0] + inner + ("," + inner).join(items) + margin + brackets[1]
