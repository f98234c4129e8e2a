"""A network in training, with its memory of recent lessons."""

from math import ceil
from typing import Any

import numpy as np

from workers.bots.engine.features import BLANK
from workers.bots.engine.network import HIDDEN, WIDTH, Network
from workers.bots.engine.records import allocate, numbers_of
from workers.training.diary import LONGEST_GAME
from workers.training.learning import LINES, Lesson, adam_step, add_gradients
from workers.training.methods import Method

MEMORY = 300_000
WEIGHT_DECAY = np.float32(0.05)
AVERAGING = 0.02
AVERAGE_EVERY = 8


def new_network(rng: np.random.Generator) -> Any:
    network = allocate(Network)
    for layer, spread in (("first", 0.02), ("second", WIDTH**-0.5), ("output", 0.5 * HIDDEN**-0.5)):
        network[layer] = rng.normal(0, spread, network[layer].shape)
    network["first"][0, BLANK] = 0
    return network


def start_new_units(wide: Any, rng: np.random.Generator) -> None:
    """In a wide network that holds only a narrow one. Nothing depends on them yet."""
    first, second = wide["first"][0], wide["second"][0]
    first[1:, WIDTH:] = rng.normal(0, 0.02, first[1:, WIDTH:].shape)
    second[HIDDEN:] = rng.normal(0, second.shape[1] ** -0.5, second[HIDDEN:].shape)


class Student:
    def __init__(self, network: Any, method: Method, rng: np.random.Generator) -> None:
        self.steady = network.copy()
        """A running average of the weights. It is far less noisy, so it is the one that plays."""
        self._network, self._gradient = allocate(method.network), allocate(method.network)
        self._network[:] = network
        self._mean, self._square = np.zeros((2, len(numbers_of(network))), np.float32)
        self._activities, self._rng = allocate(method.activity, LINES), rng
        self._batch = method.batch
        self._lessons = allocate(Lesson, MEMORY + LONGEST_GAME)
        self._next = self._known = 0

    def remember(self, lessons: Any) -> None:
        """Take one game's lessons, in place of the oldest."""
        end = self._next + len(lessons)
        self._lessons[self._next : end] = lessons
        self._known, self._next = max(self._known, end), end if end < MEMORY else 0

    def study(self, lessons: int, rate: float) -> None:
        """Learn from so many lessons, drawn at random."""
        weights, gradient = numbers_of(self._network), numbers_of(self._gradient)
        steady = numbers_of(self.steady)
        lessons = min(lessons, lessons * self._known // MEMORY)  # Or it learns the first by heart.
        batches = self._rng.integers(self._known, size=(ceil(lessons / self._batch), self._batch))
        for number, batch in enumerate(batches):
            add_gradients(self._network, self._gradient, self._activities, self._lessons, batch)
            adam_step(weights, gradient, self._mean, self._square, np.float32(rate), WEIGHT_DECAY)
            self._network["first"][0, BLANK] = 0
            if number % AVERAGE_EVERY == 0:
                steady += AVERAGING * (weights - steady)
