"""Addresses, printed and ordered as Terraform does it.

An address is a flat tuple of labels and keys: ("module.app", 0, "t.web", None).
Without its last key it stands for a whole resource or a whole module call. So
"lies within" is a test for a prefix, and a move replaces one prefix by another.
"""

import unicodedata

SHORT_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t", '"': r"\"", "\\": r"\\"}


def steps(address):
    return list(zip(address[::2], (*address[1::2], None)))


def is_module(label):
    return label.startswith("module.")


def is_whole(address):
    return len(address) % 2 == 1


def last_label(address):
    return address[::2][-1]


def mode_type_name(label):
    *prefix, type_, name = label.split(".")
    return ("data" if prefix else "managed"), type_, name


def within(address, place):
    return address[:len(place)] == place


def overlap(one, other):
    return within(one, other) or within(other, one)


def keyless(address):
    """The name by which a dependency refers to this instance."""
    return ".".join(address[::2])


def printed_character(character):
    if character in SHORT_ESCAPES:
        return SHORT_ESCAPES[character]
    if character == " " or unicodedata.category(character)[0] in "LMNPS":  # Go's IsPrint
        return character
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def printed_key(key):
    if key is None:
        return ""
    if isinstance(key, int):
        return f"[{key}]"
    text = "".join(map(printed_character, key))
    return '["' + text.replace("${", "$${").replace("%{", "%%{") + '"]'


def printed(address):
    return ".".join(label + printed_key(key) for label, key in steps(address))


def record(address):
    """The fields that tfaddr-parse gives for an address."""
    path = steps(address)
    mode = type_ = name = last_key = None
    if not is_module(last_label(address)):
        label, last_key = path.pop()
        mode, type_, name = mode_type_name(label)
    module = [{"name": label.split(".")[1], "key": key} for label, key in path]
    return {"address": printed(address), "module": module,
            "mode": mode, "type": type_, "name": name, "key": last_key}


def key_order(key):
    # Python orders strings by code point, which is the order of their UTF-8 bytes.
    return (0, 0) if key is None else (1, key) if isinstance(key, int) else (2, key)


def file_order(address):
    return printed(address[:-2]), mode_type_name(address[-2]), key_order(address[-1])


def list_order(address):
    module = [(label, key_order(key)) for label, key in steps(address[:-2])]
    return len(module), module, mode_type_name(address[-2]), key_order(address[-1])
