"""The Python side of fixtures/conformance.js."""

from contextlib import suppress

from microtick import Computed, Effect, Scope, Signal, flush, untracked

__all__ = ["Computed", "Effect", "Signal", "flush"]


def read(node):
    return node.value


def write(node, value):
    node.value = value


def call_untracked(fn):
    with untracked():
        return fn()


def call_in_scope(fn):
    with Scope() as scope:
        fn()
    with suppress(Exception):  # some cases leave a clean-up that throws
        scope.dispose()
