package nextprobe

import (
	"context"
	"iter"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	pb "nextprobe/v1"
)

// Candidates yields every candidate, and asks for each page when the loop reaches it.
// An error is the last thing that it yields.
func (c *Client) Candidates(ctx context.Context, request *pb.ListCandidatesRequest) iter.Seq2[*pb.Code, error] {
	return func(yield func(*pb.Code, error) bool) {
		next := &pb.ListCandidatesRequest{}
		proto.Merge(next, request)
		sent := map[string]bool{}
		for {
			sent[next.PageToken] = true
			page, err := c.ListCandidates(ctx, next)
			if err == nil && getsNoFurther(page, sent) {
				err = stalled(page)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			for _, code := range page.Candidates {
				if !yield(code, nil) {
					return
				}
			}
			if next.PageToken = page.NextPageToken; next.PageToken == "" {
				return
			}
		}
	}
}

func getsNoFurther(page *pb.ListCandidatesResponse, sent map[string]bool) bool {
	if page.NextPageToken == "" {
		return page.State == pb.NotebookState_NOTEBOOK_STATE_UNDECIDED && len(page.Candidates) == 0
	}
	return sent[page.NextPageToken]
}

func stalled(page *pb.ListCandidatesResponse) *Error {
	const problem = "before it found another candidate, or a proof that there is none"
	if page.CutShort {
		return &Error{Code: codes.DeadlineExceeded, Message: "the deadline ended the search " + problem + "; allow more time"}
	}
	return &Error{Code: codes.Aborted, Message: "the search spent its budget " + problem}
}
