// Makes each call that a line of standard input describes. See ../conftest.py.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"time"

	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"nextprobe"
	pb "nextprobe/v1"
)

type order struct {
	Address, RPC, Token      string
	Request                  []byte
	TLS                      *bool
	CAFile                   *string
	TimeoutMs, CallTimeoutMs *time.Duration
	Take                     int
	Rows                     []string
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var o order
		check(in.Decode(&o))
		check(out.Encode(obey(o)))
	}
}

func obey(o order) map[string]any {
	client, err := nextprobe.NewClient(o.Address, optionsOf(o)...)
	if err != nil {
		return map[string]any{"refusal": err.Error()}
	}
	defer client.Close()
	messages, err := call(client, o)
	result := map[string]any{"messages": messages, "printed": fmt.Sprintf("%+v %#v %v %#v", client, *client, err, err)}
	var failure *nextprobe.Error
	if errors.As(err, &failure) {
		result["error"] = map[string]any{
			"code": status.Code(err), "message": failure.Message,
			"field": failure.Field, "retryAfterMs": failure.RetryAfter.Milliseconds(),
		}
	} else {
		check(err)
	}
	return result
}

func optionsOf(o order) []nextprobe.Option {
	options := []nextprobe.Option{nextprobe.WithToken(o.Token)}
	if o.TLS != nil && *o.TLS {
		options = append(options, nextprobe.WithTLS())
	} else if o.TLS != nil {
		options = append(options, nextprobe.WithoutTLS())
	}
	if o.CAFile != nil {
		options = append(options, nextprobe.WithCAFile(*o.CAFile))
	}
	if o.TimeoutMs != nil {
		options = append(options, nextprobe.WithTimeout(*o.TimeoutMs*time.Millisecond))
	}
	return options
}

func call(client *nextprobe.Client, o order) ([][]byte, error) {
	ctx := context.Background()
	if o.CallTimeoutMs != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, *o.CallTimeoutMs*time.Millisecond)
		defer cancel()
	}
	if o.RPC == "Candidates" {
		return candidates(ctx, client, o)
	}
	method := reflect.ValueOf(client).MethodByName(o.RPC)
	request := reflect.New(method.Type().In(1).Elem())
	check(proto.Unmarshal(o.Request, request.Interface().(proto.Message)))
	for _, text := range o.Rows {
		notebook := request.Interface().(*pb.ListCandidatesRequest).Notebook
		notebook.Rows = append(notebook.Rows, nextprobe.RowText(text))
	}
	results := method.Call([]reflect.Value{reflect.ValueOf(ctx), request})
	if err, failed := results[1].Interface().(error); failed {
		return [][]byte{}, err
	}
	return [][]byte{encode(results[0].Interface().(proto.Message))}, nil
}

func candidates(ctx context.Context, client *nextprobe.Client, o order) ([][]byte, error) {
	request, codes := &pb.ListCandidatesRequest{}, [][]byte{}
	check(proto.Unmarshal(o.Request, request))
	for code, err := range client.Candidates(ctx, request) {
		if err != nil {
			return codes, err
		}
		if codes = append(codes, encode(code)); len(codes) == o.Take {
			break
		}
	}
	return codes, nil
}

func encode(message proto.Message) []byte {
	data, err := proto.Marshal(message)
	check(err)
	return data
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
