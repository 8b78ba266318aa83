// Package nextprobe is a client of nextprobe, the solver for deduction games.
//
// Its messages are in the package nextprobe/v1.
package nextprobe

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"

	pb "nextprobe/v1"
)

// Version is the release of this client. ListGames gives the server's.
const Version = "0.2.0"

// No RPC has side effects, so any may be sent again.
const serviceConfig = `{"methodConfig": [{
	"name": [{"service": "nextprobe.v1.SolverService"}],
	"retryPolicy": {
		"retryableStatusCodes": ["UNAVAILABLE"],
		"maxAttempts": 5,
		"initialBackoff": "0.25s",
		"backoffMultiplier": 2,
		"maxBackoff": "1s"
	}
}]}`

// A retry does not reconnect. The channel does, at a pace that would slow to two minutes.
var reconnecting = grpc.ConnectParams{
	Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 2, Jitter: 0.2, MaxDelay: 500 * time.Millisecond},
	MinConnectTimeout: 20 * time.Second,
}

// Go keeps most spellings of this machine from a proxy, but not all.
var localAddress = regexp.MustCompile(`(?i)^(dns:/*)?(([\w-]+\.)*localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[([0:]+1?|::ffff:127(\.\d+){3})\])(:\d+)?$`)

// Client has a method for each RPC, which fails with an [*Error].
// Goroutines may share one.
type Client struct {
	service
	conn *grpc.ClientConn
}

// Embedded under this name, the stub lends its methods and is no exported field.
type service = pb.SolverServiceClient

// NewClient makes a client of the server at address, such as "127.0.0.1:50051".
// The first call connects.
func NewClient(address string, options ...Option) (*Client, error) {
	address = strings.TrimSpace(address)
	if address == "" || strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://") {
		return nil, errors.New("nextprobe: the address must be HOST:PORT, with no http:// or https://")
	}
	chosen := settings{timeout: 60 * time.Second}
	for _, option := range options {
		option(&chosen)
	}
	dial, err := chosen.dialOptions(address)
	if err != nil {
		return nil, fmt.Errorf("nextprobe: %w", err)
	}
	if localAddress.MatchString(address) {
		dial = append(dial, grpc.WithNoProxy())
	}
	conn, err := grpc.NewClient(address, append(dial,
		grpc.WithDefaultServiceConfig(serviceConfig),
		grpc.WithDisableServiceConfig(), // Only that of DNS, which would delay the first call.
		grpc.WithConnectParams(reconnecting),
		// A full page can pass gRPC's 4 MiB, and a word list the 256 KiB that it keeps for a retry.
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32), grpc.MaxRetryRPCBufferSize(32<<20)),
		grpc.WithUnaryInterceptor(interceptor(address, chosen.timeout)),
	)...)
	if err != nil {
		return nil, fmt.Errorf("nextprobe: %w", err)
	}
	return &Client{pb.NewSolverServiceClient(conn), conn}, nil
}

// Close ends the connection and any calls in flight.
func (c *Client) Close() error {
	return c.conn.Close()
}

// RowText makes a row from one line as typed or pasted, as in RowText("slate bbgbb").
func RowText(text string) *pb.Row {
	return &pb.Row{Text: text}
}

// Row makes a row from text, as in Row("RRGB", "1,1") or Row("trade", "BYBBG").
func Row(probe, feedback string) *pb.Row {
	return &pb.Row{Probe: &pb.Code{Text: probe}, Feedback: &pb.Feedback{Text: feedback}}
}

// A timeout in the service config would also cap a longer deadline of the caller's.
func interceptor(address string, timeout time.Duration) grpc.UnaryClientInterceptor {
	return func(ctx context.Context, method string, request, response any,
		conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
	) error {
		if _, ok := ctx.Deadline(); !ok {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		if err := invoke(ctx, method, request, response, conn, options...); err != nil {
			return errorOf(err, address)
		}
		return nil
	}
}
