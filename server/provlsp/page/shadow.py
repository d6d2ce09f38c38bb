"""Declared shadow roots: a `<template shadowrootmode>` is shown in place of its parent's children."""

import re

from selectolax.lexbor import LexborNode

#: What such a template is renamed to, since the parser keeps a template's content out of the tree.
SHADOW_ROOT = "provlsp-shadow-root"
_TEMPLATE_TAG = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<(script|style|textarea)\b.*?(?:</\1|\Z)|<(/?)template(?=[\s>])")
_MODE = re.compile(r"""(?i)[^<>]*?\sshadowroot(?:mode)?\s*=\s*["']?(?:open|closed)\b""")


def with_shadow_roots(source: str) -> str:
    """The source with each declared shadow root as an ordinary element."""
    if not any(word in source for word in ("shadowroot", "shadowRoot", "SHADOWROOT")):
        return source
    declared: list[bool] = []

    def renamed(tag: re.Match[str]) -> str:
        if tag[2] is None:
            return tag[0]
        if not tag[2]:
            declared.append(_MODE.match(source, tag.end()) is not None)
        is_root = bool(declared) and (declared.pop() if tag[2] else declared[-1])
        return f"<{tag[2]}{SHADOW_ROOT}" if is_root else tag[0]

    return _TEMPLATE_TAG.sub(renamed, source)


def root_of(node: LexborNode) -> LexborNode | None:
    """The shadow root that the node lies in."""
    parent = node.parent
    while parent is not None and parent.tag != SHADOW_ROOT:
        parent = parent.parent
    return parent


def shown_children(node: LexborNode, *, has_shadows: bool) -> list[LexborNode]:
    """What a browser lays out inside the node: a host's shadow root, a slot's share of the host, else its children."""
    children = _children(node)
    if not has_shadows:
        return children
    if node.tag == "slot" and (root := root_of(node)) is not None and root.parent is not None:
        name = node.attributes.get("name") or ""
        own = [child for child in _children(root.parent) if child.tag != SHADOW_ROOT and _slot(child) == name]
        # Of two slots with one name, the first takes all.
        first = next((slot for slot in root.css("slot") if (slot.attributes.get("name") or "") == name), node)
        return own if own and first.mem_id == node.mem_id else children
    return [child for child in children if child.tag == SHADOW_ROOT][:1] or children


def _slot(node: LexborNode) -> str:
    return (node.attributes.get("slot") or "") if node.is_element_node else ""


def _children(node: LexborNode) -> list[LexborNode]:
    children = []
    child = node.first_child
    while child is not None:
        children.append(child)
        child = child.next
    return children
