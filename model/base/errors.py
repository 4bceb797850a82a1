"""Sentences for the user, kept as a template and its arguments so that the window can translate them."""

from collections.abc import Callable
from functools import partial


class Message:
    def __init__(self, template: str, /, **arguments: object) -> None:
        self.template = template
        self.arguments = arguments

    def render(self, translate: Callable[[str], str] = str) -> str:
        arguments = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.arguments.items()
        }
        return translate(self.template).format(**arguments)

    def __str__(self) -> str:
        return self.render()


OUT_OF_MEMORY = Message("There is not enough memory for this. Close other programs, or use fewer images.")


def is_out_of_memory(error: BaseException) -> bool:
    """NumPy, OpenCV and Python's threads each have a way of saying so."""
    return isinstance(error, MemoryError) or any(
        sign in str(error) for sign in ("Insufficient memory", "bad_alloc", "can't start new thread")
    )


class DigitlabError(Exception):
    """Something that the user can put right, said in one sentence."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.message = Message(template, **arguments)
        super().__init__(str(self.message))

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can come back from another process; its text is no template."""
        return partial(type(self), self.message.template, **self.message.arguments), ()
