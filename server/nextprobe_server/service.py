"""The service itself, apart from any transport. Every front and the command line call this."""

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.batches import answer_batch
from nextprobe_server.jobs import Jobs
from nextprobe_solver import Limits, Solver


class Service:
    """One method per RPC, which runs in the caller's thread and is safe to call from many.

    It answers and raises NextprobeError just as a `nextprobe.connection.Connection` does, so
    either can stand in for the other. A server takes the same `jobs`, and queues them.
    """

    def __init__(self, solver: Solver | None = None) -> None:
        self.solver = solver or Solver()
        self.jobs = Jobs(self.solver)

    @property
    def limits(self) -> Limits:
        return self.solver.catalog.limits

    def list_games(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse:
        return self.jobs.list_games(request).run()

    def compute_feedback(self, request: pb.ComputeFeedbackRequest) -> pb.ComputeFeedbackResponse:
        return self.jobs.compute_feedback(request).run()

    def list_candidates(self, request: pb.ListCandidatesRequest) -> pb.ListCandidatesResponse:
        return self.jobs.list_candidates(request).run()

    def suggest_probe(self, request: pb.SuggestProbeRequest) -> pb.SuggestProbeResponse:
        return self.jobs.suggest_probe(request).run()

    def check_notebook(self, request: pb.CheckNotebookRequest) -> pb.CheckNotebookResponse:
        return self.jobs.check_notebook(request).run()

    def deduce_facts(self, request: pb.DeduceFactsRequest) -> pb.DeduceFactsResponse:
        return self.jobs.deduce_facts(request).run()

    def review_notebook(self, request: pb.ReviewNotebookRequest) -> pb.ReviewNotebookResponse:
        return self.jobs.review_notebook(request).run()

    def batch_suggest_probes(
        self, request: pb.BatchSuggestProbesRequest
    ) -> pb.BatchSuggestProbesResponse:
        return answer_batch(request.requests, self.limits, self.suggest_probe)
