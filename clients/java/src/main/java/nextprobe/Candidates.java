package nextprobe;

import io.grpc.Status;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Function;
import nextprobe.v1.Code;
import nextprobe.v1.ListCandidatesRequest;
import nextprobe.v1.ListCandidatesResponse;
import nextprobe.v1.NotebookState;

/** Goes through the pages of a list. An empty page does not end it; only an empty token does. */
final class Candidates implements Iterator<Code> {
  private final Function<ListCandidatesRequest, ListCandidatesResponse> list;
  private final Set<String> sent = new HashSet<>();
  private ListCandidatesRequest request;
  private Iterator<Code> codes = Collections.emptyIterator();
  private boolean isLastPage;

  Candidates(
      Function<ListCandidatesRequest, ListCandidatesResponse> list, ListCandidatesRequest request) {
    this.list = list;
    this.request = request;
  }

  @Override
  public boolean hasNext() {
    while (!codes.hasNext() && !isLastPage) {
      turnPage();
    }
    return codes.hasNext();
  }

  @Override
  public Code next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return codes.next();
  }

  private void turnPage() {
    sent.add(request.getPageToken());
    ListCandidatesResponse page = list.apply(request);
    String token = page.getNextPageToken();
    boolean gaveUp =
        page.getState() == NotebookState.NOTEBOOK_STATE_UNDECIDED && page.getCandidatesCount() == 0;
    if (token.isEmpty() ? gaveUp : sent.contains(token)) {
      throw stalled(page);
    }
    request = request.toBuilder().setPageToken(token).build();
    codes = page.getCandidatesList().iterator();
    isLastPage = token.isEmpty();
  }

  private static NextprobeException stalled(ListCandidatesResponse page) {
    String problem = "before it found another candidate, or a proof that there is none";
    if (page.getCutShort()) {
      String message = "the deadline ended the search " + problem + "; allow more time";
      return new NextprobeException(Status.Code.DEADLINE_EXCEEDED, message);
    }
    return new NextprobeException(Status.Code.ABORTED, "the search spent its budget " + problem);
  }
}
