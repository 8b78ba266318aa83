package nextprobe;

import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import nextprobe.v1.SolverServiceGrpc;

/** How the channel to a server is set up. */
final class Channels {
  // No RPC has side effects, so any may be sent again. gRPC wants every number as a double.
  private static final Map<String, ?> RETRIES =
      Map.of(
          "name", List.of(Map.of("service", SolverServiceGrpc.SERVICE_NAME)),
          "retryPolicy",
              Map.of(
                  "retryableStatusCodes", List.of("UNAVAILABLE"),
                  "maxAttempts", 5.0,
                  "initialBackoff", "0.25s",
                  "backoffMultiplier", 2.0,
                  "maxBackoff", "1s"));

  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  private static final Pattern LOCAL_ADDRESS =
      Pattern.compile(
          "(dns:/*)?(([\\w-]+\\.)*localhost\\.?|127(\\.\\d+){3}"
              + "|0\\.0\\.0\\.0|\\[([0:]+1?|::ffff:127(\\.\\d+){3})\\])(:\\d+)?",
          Pattern.CASE_INSENSITIVE);

  private Channels() {}

  /** Says whether an address is on this machine, by its text alone. */
  static boolean isLocal(String address) {
    return LOCAL_ADDRESS.matcher(address).matches();
  }

  static ManagedChannel open(String address, ChannelCredentials credentials, String token) {
    var headers = new Metadata();
    if (!token.isEmpty()) {
      headers.put(AUTHORIZATION, "Bearer " + token);
    }
    var builder = Grpc.newChannelBuilder(address, credentials);
    if (isLocal(address)) {
      builder.proxyDetector(target -> null); // The JVM's settings may name a proxy even for this.
    }
    return builder
        .defaultServiceConfig(Map.of("methodConfig", List.of(RETRIES)))
        // gRPC would not retry a request of more than 1 MiB, such as one with a long word list.
        .perRpcBufferLimit(16 << 20)
        // A full page of long codes can pass gRPC's default of 4 MiB.
        .maxInboundMessageSize(Integer.MAX_VALUE)
        .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
        .build();
  }

  /** The file is parsed here because gRPC's own complaint would not name it. */
  static ChannelCredentials trusting(Path file) {
    try {
      byte[] pem = Files.readAllBytes(file);
      CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(pem));
      return TlsChannelCredentials.newBuilder().trustManager(new ByteArrayInputStream(pem)).build();
    } catch (IOException | CertificateException cause) {
      String message = "cannot read PEM certificates from \"" + file + "\"";
      throw new IllegalArgumentException(message, cause);
    }
  }
}
