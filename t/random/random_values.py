"""Random keys and attribute values, leaning towards those that are hard to spell."""

import unicodedata

from go_json import Number

PLAIN_WORDS = ["a", "b", "B", "web", "node-2", "node-10", "0", "1", "eu-west-1a", "10.0.0.0/8"]
AWKWARD_PIECES = [
    '"', "\\", "'", "${", "%{", "$${", "%%{", "$", "%", "{", "}", "[", '"]', ".", "*", "#", "/*",
    " ", "\n", "\r", "\t", "\b", "\f", "\x00", "\x01", "\x1b", "\x7f", "\x85", "\\n", "\\u0041",
    "<", ">", "&", "\xa0", "\xad", "\u200d", "\u2028", "\u2029", "\ue000", "\U000f0000",
    "\xe9", "\u0301", "\u65e5", "\ufb01", "\U0001f600", "\u2764\ufe0f", "x",
]
INDEXES = [*range(13), 99, 100, 2**31]  # 2 and 10 sort one way as numbers, another as text


def random_text(rng):
    if rng.random() < 0.4:
        return rng.choice(PLAIN_WORDS)
    # Terraform normalises keys, so no other form comes from a configuration.
    return unicodedata.normalize("NFC", "".join(rng.choices(AWKWARD_PIECES, k=rng.randint(0, 4))))


def random_key(rng):
    return rng.choice([None, rng.choice(INDEXES), random_text(rng)])


def distinct_keys(rng, count):
    """Keys for one resource or module call: of one kind, but now and then mixed."""
    kind = rng.choices(["counted", "sparse", "strings", "mixed"], [3, 1, 4, 1])[0]
    if kind == "counted":
        return [None] if count == 1 and rng.random() < 0.7 else list(range(count))
    draw = {"sparse": lambda: rng.randrange(count + 12),
            "strings": lambda: random_text(rng),
            "mixed": lambda: random_key(rng)}[kind]
    keys = []
    while len(keys) < count:
        key = draw()
        if key not in keys:
            keys.append(key)
    return keys


def random_number(rng):
    digits = str(rng.randrange(10**149, 10**150))
    return rng.choice([int(digits), Number("-0." + digits), Number("1.50e3"), rng.randrange(100)])


def random_value(rng, depth=2):
    kind = rng.choice(["text", "number", "literal"] + (["list", "map"] if depth else []))
    if kind == "list":
        return [random_value(rng, depth - 1) for _ in range(rng.randint(0, 2))]
    if kind == "map":
        # Names of the state's own fields are decoys for a writer that searches for text.
        names = rng.sample(["index_key", "serial", "dependencies", "module", random_text(rng)], 2)
        return {name: random_value(rng, depth - 1) for name in names[:rng.randint(0, 2)]}
    if kind == "literal":
        return rng.choice([None, True, False])
    return random_text(rng) if kind == "text" else random_number(rng)
