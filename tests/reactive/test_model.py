"""Random graphs and operations, against a model that recomputes everything on every read."""

import random

import pytest
from microtick import Computed, Effect, Signal, flush, untracked

VALUES = [0, 1, 2, 3, 1.0, True, "x", None, (1, 2), (1, 2.0)]


def evaluate(recipe, read):
    """Reads a switch, then one of two lists of nodes. Sometimes it fails."""
    switch, branches, modulus = recipe
    total = sum(len(repr(read(i))) + (read(i) == 2) for i in branches[bool(read(switch))])
    if total % 11 == 10:
        raise ArithmeticError
    return (0, 1, 2.0, "three")[total % modulus]


def attempt(fn, *args):
    try:
        return repr(fn(*args))
    except ArithmeticError:
        return "failed"


class World:
    def __init__(self, rng):
        self.rng = rng
        self.values = [rng.choice(VALUES) for _ in range(rng.randint(1, 5))]
        self.nodes = [Signal(value) for value in self.values]
        self.recipes, self.last_reads, self.effects, self.runs = {}, {}, {}, []
        self.complaints = []  # a failed assertion inside a computed would only be cached
        for index in range(len(self.nodes), len(self.nodes) + rng.randint(1, 12)):
            self.recipes[index] = self.recipe()
            self.nodes.append(Computed(lambda index=index: self.run(index, self.recipes[index])))

    def recipe(self):
        pick = range(len(self.nodes))
        branches = [self.rng.choices(pick, k=self.rng.randint(0, 3)) for _ in range(2)]
        return self.rng.choice(pick), branches, self.rng.randint(1, 4)

    def model(self, index, memo=None):
        if index < len(self.values):
            return self.values[index]
        memo = {} if memo is None else memo
        if index not in memo:
            memo[index] = evaluate(self.recipes[index], lambda i: self.model(i, memo))
        return memo[index]

    def outdated(self, key):
        reads = self.last_reads[key].items()
        return any(attempt(self.model, index) != seen for index, seen in reads)

    def run(self, key, recipe):
        # Each failure is a new exception, so a reader of one may rightly run again.
        if key in self.last_reads and "failed" not in self.last_reads[key].values():  # noqa: SIM102
            if not self.outdated(key):
                self.complaints.append(f"{key} ran for nothing")
        self.runs.append(key)
        reads = self.last_reads[key] = {}

        def read(index):
            reads[index] = attempt(lambda: self.nodes[index].value)
            if reads[index] != attempt(self.model, index):
                self.complaints.append(f"{key} saw a glitch in {index}")
            return self.nodes[index].value

        return evaluate(recipe, read)

    def write(self, times):
        index = self.rng.randrange(len(self.values))
        for _ in range(times):
            self.nodes[index].value = self.values[index] = self.rng.choice(VALUES)

    def read(self):
        index = self.rng.randrange(len(self.nodes))
        node = self.nodes[index]
        with untracked():
            actual = attempt(self.rng.choice([node.peek, lambda: node.value]))
        assert actual == attempt(self.model, index)

    def watch(self):
        key, recipe = object(), self.recipe()
        self.effects[key] = Effect(lambda: attempt(self.run, key, recipe))

    def unwatch(self):
        if self.effects:
            self.effects.pop(self.rng.choice(list(self.effects))).dispose()

    def flush(self):
        self.runs.clear()
        flush()
        assert len(self.runs) == len(set(self.runs))
        assert not any(self.outdated(key) for key in self.effects)


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_the_graph_agrees_with_the_model(first_seed):
    for seed in range(first_seed, first_seed + 100):
        rng = random.Random(seed)
        world = World(rng)
        for _ in range(80):
            world.write(rng.choice([0, 0, 1, 1, 2, 40]))
            rng.choice([world.read, world.read, world.flush, world.watch, world.unwatch])()
            assert world.complaints == [], f"seed {seed}"
        while world.effects:
            world.unwatch()
        assert not any(node._targets for node in world.nodes), f"seed {seed}"
