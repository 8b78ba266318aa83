"""The one exception that a call raises."""

import grpc


class NextprobeError(Exception):
    """A call that got no answer.

    `message` is written for people. `field` is the path of the request's field at fault, such as
    `notebook.rows[0].probe`, and is empty when no field is.
    """

    def __init__(self, code: grpc.StatusCode, message: str, field: str = "") -> None:
        super().__init__(code, message, field)
        self.code = code
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return self.message
