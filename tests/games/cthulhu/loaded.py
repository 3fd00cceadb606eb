"""Dice that show what a test tells them to."""

from contextlib import contextmanager


def tens(value):
    """The face of a bonus or penalty die that reads 00, 10, ... 90."""
    return value // 10 + 1


class Loaded:
    """Any roll that was not foretold fails the test, and so does a face that is never rolled."""

    def __init__(self):
        self.faces = []
        self.sides = []

    def randint(self, low, high):
        assert self.faces, f"an unexpected D{high} was rolled"
        face = self.faces.pop(0)
        assert low <= face <= high, f"a D{high} cannot show {face}"
        self.sides.append(high)
        return face

    @contextmanager
    def show(self, *faces):
        self.faces, self.sides = list(faces), []
        yield
        assert not self.faces, f"{self.faces} were never rolled"
