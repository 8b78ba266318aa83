package nextprobe

import (
	"fmt"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// Error is a call that got no answer.
type Error struct {
	Code codes.Code
	// Message is written for people.
	Message string
	// Field is the path of the request's field at fault, such as "notebook.rows[0].probe".
	// It is empty when no field is.
	Field string
	// RetryAfter is how long a busy server asks the caller to wait, and otherwise 0.
	RetryAfter time.Duration
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s: %s", e.Code, e.Message)
}

// GRPCStatus lets [status.Code] and [status.FromError] read the code and the message.
func (e *Error) GRPCStatus() *status.Status {
	return status.New(e.Code, e.Message)
}

func errorOf(err error, address string) *Error {
	failure := status.Convert(err)
	result := &Error{Code: failure.Code(), Message: failure.Message()}
	if result.Code == codes.Unavailable {
		result.Message = fmt.Sprintf("cannot reach a nextprobe server at %s: %s", address, result.Message)
	}
	for _, detail := range failure.Details() {
		switch detail := detail.(type) {
		case *errdetails.BadRequest:
			if violations := detail.GetFieldViolations(); len(violations) > 0 {
				result.Field = violations[0].GetField()
			}
		case *errdetails.RetryInfo:
			result.RetryAfter = detail.GetRetryDelay().AsDuration()
		}
	}
	return result
}
