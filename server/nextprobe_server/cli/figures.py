"""A response's figures as a person reads them. One that is absent is empty."""

from nextprobe.v1 import solver_pb2 as pb


def basis(value: pb.Basis.ValueType) -> str:
    return pb.Basis.Name(value).removeprefix("BASIS_").lower() if value else ""


def count(value: pb.Count) -> str:
    if value.precision == pb.PRECISION_ESTIMATE:
        return f"about {value.value:.3g}"
    at_least = "at least " if value.precision == pb.PRECISION_AT_LEAST else ""
    return f"{at_least}{value.value:,.0f}" if value.precision else ""
