// Moves sends each SuggestProbe request on its input to a server, over several connections.
//
//	moves ADDRESS CONNECTIONS < requests
//
// A request is a line of hexadecimal. It prints the seconds that the calls took, the processor
// seconds that it used meanwhile, and the SHA-256 of the responses in order. It shares its cores
// with the server, so it keeps to one thread, collects no garbage and converts no message.
package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

const (
	suggestProbe = "/nextprobe.v1.SolverService/SuggestProbe"
	checkHealth  = "/grpc.health.v1.Health/Check"
	// A fixed window stops gRPC from sending pings to size it.
	windowBytes = 1 << 20
)

// asIs is a codec for messages that are already bytes.
type asIs struct{}

func (asIs) Name() string { return "proto" }

func (asIs) Marshal(message any) ([]byte, error) { return message.([]byte), nil }

func (asIs) Unmarshal(data []byte, message any) error {
	*message.(*[]byte) = append([]byte(nil), data...)
	return nil
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: moves ADDRESS CONNECTIONS < requests")
	}
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1)
	requests := readRequests()
	connections := make([]*grpc.ClientConn, must(strconv.Atoi(os.Args[2])))
	for i := range connections {
		connections[i] = connect(os.Args[1])
	}

	responses := make([][]byte, len(requests))
	var taken atomic.Int64
	var callers sync.WaitGroup
	used := processorTime()
	started := time.Now()
	for _, connection := range connections {
		// Each takes the next request when it is free, so a busier process gets fewer.
		callers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(requests)); i = taken.Add(1) - 1 {
				responses[i] = call(connection, suggestProbe, requests[i])
			}
		})
	}
	callers.Wait()
	fmt.Print(time.Since(started).Seconds(), (processorTime() - used).Seconds())

	digest := sha256.New()
	for _, response := range responses {
		digest.Write(response)
	}
	fmt.Printf(" %x\n", digest.Sum(nil))
}

func readRequests() (requests [][]byte) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		requests = append(requests, must(hex.DecodeString(lines.Text())))
	}
	return requests
}

func connect(address string) *grpc.ClientConn {
	connection := must(grpc.NewClient(address,
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.ForceCodec(asIs{})),
		grpc.WithInitialWindowSize(windowBytes),
		grpc.WithInitialConnWindowSize(windowBytes),
		grpc.WithDisableRetry(),
		grpc.WithNoProxy(),
	))
	call(connection, checkHealth, nil)
	return connection
}

func call(connection *grpc.ClientConn, method string, request []byte) (response []byte) {
	if err := connection.Invoke(context.Background(), method, request, &response); err != nil {
		log.Fatal(err)
	}
	return response
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
