package nextprobe;

import io.grpc.ChannelCredentials;
import io.grpc.ConnectivityState;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import nextprobe.v1.*;
import nextprobe.v1.SolverServiceGrpc.SolverServiceBlockingStub;

/**
 * A client of nextprobe, the solver for deduction games.
 *
 * <p>It has a blocking method for each RPC, which throws a {@link NextprobeException}. Threads may
 * share one client.
 */
public final class NextprobeClient extends RpcMethods implements AutoCloseable {
  private final String address;
  private final ManagedChannel channel;
  private final Duration timeout;

  private NextprobeClient(String address, ManagedChannel channel, Duration timeout) {
    this.address = address;
    this.channel = channel;
    this.timeout = timeout;
  }

  /** The address is HOST:PORT, such as {@code 127.0.0.1:50051}. */
  public static Builder builder(String address) {
    return new Builder(address.strip());
  }

  /** A row from one line as typed or pasted, as in {@code row("slate bbgbb")}. */
  public static Row row(String text) {
    return Row.newBuilder().setText(text).build();
  }

  /** A row from text, as in {@code row("RRGB", "1,1")} or {@code row("trade", "BYBBG")}. */
  public static Row row(String probe, String feedback) {
    return Row.newBuilder()
        .setProbe(Code.newBuilder().setText(probe))
        .setFeedback(Feedback.newBuilder().setText(feedback))
        .build();
  }

  /** Every candidate. Each page is a call, made when the loop reaches it. */
  public Iterable<Code> candidates(ListCandidatesRequest request) {
    return () -> new Candidates(this::listCandidates, request);
  }

  /** A client with another timeout. It shares the connection, so closing either closes both. */
  public NextprobeClient withTimeout(Duration timeout) {
    return new NextprobeClient(address, channel, checkTimeout(timeout));
  }

  /** Ends the connection and any calls in flight. */
  @Override
  public void close() {
    channel.shutdownNow();
  }

  @Override
  <Response> Response call(Function<SolverServiceBlockingStub, Response> rpc) {
    // A retry does not reconnect. The channel does, at a pace that would slow to two minutes.
    if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
      channel.resetConnectBackoff();
    }
    try {
      return rpc.apply(SolverServiceGrpc.newBlockingStub(channel).withDeadlineAfter(timeout));
    } catch (StatusRuntimeException failure) {
      throw new NextprobeException(failure, address);
    }
  }

  private static Duration checkTimeout(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("the timeout must be positive");
    }
    return timeout;
  }

  /** The choices about a client. A value that cannot work is an IllegalArgumentException. */
  public static final class Builder {
    private final String address;
    private String token = "";
    private boolean tls;
    private boolean trustsNetwork;
    private Path caFile;
    private Duration timeout = Duration.ofSeconds(60);

    private Builder(String address) {
      if (address.isEmpty() || address.matches("https?://.*")) {
        String message = "the address must be HOST:PORT, with no http:// or https://";
        throw new IllegalArgumentException(message);
      }
      this.address = address;
    }

    /**
     * Sends a bearer token with each call. Null or empty means none. It goes to another machine
     * only over TLS, unless {@link #withoutTls} is called.
     */
    public Builder token(String token) {
      String stripped = token == null ? "" : token.strip();
      if (!stripped.matches("[!-~]*")) {
        throw new IllegalArgumentException("a token must be printable ASCII with no spaces");
      }
      this.token = stripped;
      return this;
    }

    /** Encrypts the connection, and trusts the certificate authorities that the JVM does. */
    public Builder tls() {
      tls = true;
      return this;
    }

    /** Lets a token go to another machine in the clear, over a network that is trusted. */
    public Builder withoutTls() {
      trustsNetwork = true;
      return this;
    }

    /** Encrypts the connection, and trusts only the certificates in a PEM file. */
    public Builder caFile(Path file) {
      caFile = Objects.requireNonNull(file, "the CA file is null");
      return this;
    }

    /** Replaces the 60 seconds that each call gets. */
    public Builder timeout(Duration timeout) {
      this.timeout = checkTimeout(timeout);
      return this;
    }

    /** The first call connects. */
    public NextprobeClient build() {
      boolean isSafe = tls || caFile != null || trustsNetwork || Channels.isLocal(address);
      if (!token.isEmpty() && !isSafe) {
        throw new IllegalArgumentException(
            "the token would cross the network to " + address + " in the clear; "
                + "call tls(), or withoutTls() if that network is trusted");
      }
      return new NextprobeClient(address, Channels.open(address, credentials(), token), timeout);
    }

    private ChannelCredentials credentials() {
      if (caFile != null) {
        return Channels.trusting(caFile);
      }
      return tls ? TlsChannelCredentials.create() : InsecureChannelCredentials.create();
    }
  }
}
