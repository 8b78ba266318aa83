package nextprobe;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.BadRequest;
import com.google.rpc.RetryInfo;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.time.Duration;
import java.util.Optional;

/** A call that got no answer. The message is the status's name, and then words for people. */
public final class NextprobeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Status.Code code;
  private String field = "";
  private Duration retryAfter;

  NextprobeException(Status.Code code, String message) {
    super(code + ": " + message);
    this.code = code;
  }

  NextprobeException(StatusRuntimeException failure, String address) {
    this(failure.getStatus().getCode(), describe(failure.getStatus(), address));
    initCause(failure);
    try {
      for (Any detail : StatusProto.fromThrowable(failure).getDetailsList()) {
        read(detail);
      }
    } catch (InvalidProtocolBufferException | IllegalArgumentException garbled) {
      addSuppressed(garbled);
    }
  }

  /** The gRPC status. */
  public Status.Code code() {
    return code;
  }

  /** The path of the request's field at fault, such as {@code notebook.rows[0].probe}. */
  public Optional<String> field() {
    return field.isEmpty() ? Optional.empty() : Optional.of(field);
  }

  /** How long a busy server asks the caller to wait. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  private void read(Any detail) throws InvalidProtocolBufferException {
    if (detail.is(BadRequest.class)) {
      var violations = detail.unpack(BadRequest.class).getFieldViolationsList();
      field = violations.isEmpty() ? "" : violations.get(0).getField();
    } else if (detail.is(RetryInfo.class)) {
      var delay = detail.unpack(RetryInfo.class).getRetryDelay();
      retryAfter = Duration.ofSeconds(delay.getSeconds(), delay.getNanos());
    }
  }

  /** Alone, gRPC's description of a failed connection is "io exception" and a dump of Netty's. */
  private static String describe(Status status, String address) {
    String text = Optional.ofNullable(status.getDescription()).orElse("no reason was given");
    if (status.getCode() != Status.Code.UNAVAILABLE) {
      return text;
    }
    for (Throwable cause = status.getCause(); cause != null; cause = cause.getCause()) {
      text = Optional.ofNullable(cause.getMessage()).orElse(text);
    }
    return "cannot reach a nextprobe server at " + address + ": " + text;
  }
}
