package nextprobe

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

// Option is a choice about a [Client].
type Option func(*settings)

// WithToken sends a bearer token with each call. An empty token means none.
// It goes to another machine only over TLS, unless [WithoutTLS] is given.
func WithToken(token string) Option {
	return func(s *settings) { s.token = strings.TrimSpace(token) }
}

// WithTLS encrypts the connection, and trusts the system's certificate authorities.
func WithTLS() Option {
	return func(s *settings) { s.tls = true }
}

// WithoutTLS lets a token go to another machine in the clear, over a network that is trusted.
func WithoutTLS() Option {
	return func(s *settings) { s.trustsNetwork = true }
}

// WithCAFile encrypts the connection, and trusts only the certificates in a PEM file.
func WithCAFile(path string) Option {
	return func(s *settings) { s.caFile = &path }
}

// WithTimeout replaces the 60 seconds that a call gets when its context has no deadline.
func WithTimeout(timeout time.Duration) Option {
	return func(s *settings) { s.timeout = timeout }
}

type settings struct {
	token         string
	tls           bool
	caFile        *string
	timeout       time.Duration
	trustsNetwork bool
}

func (s settings) dialOptions(address string) ([]grpc.DialOption, error) {
	if s.timeout <= 0 {
		return nil, errors.New("the timeout must be positive")
	}
	if strings.ContainsFunc(s.token, func(r rune) bool { return r < '!' || r > '~' }) {
		return nil, errors.New("a token must be printable ASCII with no spaces")
	}
	isSafe := s.tls || s.caFile != nil || s.trustsNetwork || localAddress.MatchString(address)
	if s.token != "" && !isSafe {
		return nil, fmt.Errorf("the token would cross the network to %s in the clear; "+
			"give WithTLS, or WithoutTLS if that network is trusted", address)
	}
	transport, err := s.transport()
	if err != nil {
		return nil, err
	}
	options := []grpc.DialOption{grpc.WithTransportCredentials(transport)}
	if s.token != "" {
		options = append(options, grpc.WithPerRPCCredentials(bearer(func() string { return s.token })))
	}
	return options, nil
}

func (s settings) transport() (credentials.TransportCredentials, error) {
	switch {
	case s.caFile != nil:
		transport, err := credentials.NewClientTLSFromFile(*s.caFile, "")
		if err != nil {
			return nil, fmt.Errorf("cannot read PEM certificates from %q: %w", *s.caFile, err)
		}
		return transport, nil
	case s.tls:
		return credentials.NewTLS(nil), nil
	}
	return insecure.NewCredentials(), nil
}

// bearer is a function so that nothing that prints a client can reach the token.
type bearer func() string

func (token bearer) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer " + token()}, nil
}

// dialOptions has already decided whether the token needs TLS.
func (bearer) RequireTransportSecurity() bool {
	return false
}
