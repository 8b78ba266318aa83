import com.google.gson.Gson;
import com.google.protobuf.Message;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import nextprobe.NextprobeClient;
import nextprobe.NextprobeException;
import nextprobe.v1.ListCandidatesRequest;

/** Makes each call that a line of standard input describes. See ../conftest.py. */
public class Driver {
  record Order(
      String address, String rpc, String request, String token, Boolean tls, String caFile,
      Long timeoutMs, Long callTimeoutMs, int take, List<String> rows) {}

  public static void main(String[] args) throws Throwable {
    var gson = new Gson();
    var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    for (String line; (line = in.readLine()) != null; ) {
      out.println(gson.toJson(obey(gson.fromJson(line, Order.class))));
    }
  }

  static Map<String, ?> obey(Order order) throws Throwable {
    NextprobeClient client;
    try {
      client = connect(order);
    } catch (IllegalArgumentException refusal) {
      return Map.of("refusal", show(refusal));
    }
    var messages = new ArrayList<String>();
    try (client) {
      Long timeout = order.callTimeoutMs;
      call(timeout == null ? client : client.withTimeout(Duration.ofMillis(timeout)), order, messages);
      return Map.of("messages", messages, "printed", client.toString());
    } catch (NextprobeException failure) {
      var error = Map.of(
          "code", failure.code(),
          "message", failure.getMessage().substring((failure.code() + ": ").length()),
          "field", failure.field().orElse(""),
          "retryAfterMs", failure.retryAfter().orElse(Duration.ZERO).toMillis());
      return Map.of("messages", messages, "printed", client + show(failure), "error", error);
    }
  }

  static NextprobeClient connect(Order order) {
    var builder = NextprobeClient.builder(order.address).token(order.token);
    if (Boolean.TRUE.equals(order.tls)) builder.tls();
    if (Boolean.FALSE.equals(order.tls)) builder.withoutTls();
    if (order.caFile != null) builder.caFile(Path.of(order.caFile));
    if (order.timeoutMs != null) builder.timeout(Duration.ofMillis(order.timeoutMs));
    return builder.build();
  }

  static void call(NextprobeClient client, Order order, List<String> messages) throws Throwable {
    byte[] bytes = Base64.getDecoder().decode(order.request);
    if (order.rows != null) {
      var listing = ListCandidatesRequest.parseFrom(bytes).toBuilder();
      order.rows.forEach(text -> listing.getNotebookBuilder().addRows(NextprobeClient.row(text)));
      bytes = listing.build().toByteArray();
    }
    if (order.rpc.equals("Candidates")) {
      for (var code : client.candidates(ListCandidatesRequest.parseFrom(bytes))) {
        messages.add(encode(code));
        if (messages.size() == order.take) break;
      }
      return;
    }
    var type = Class.forName("nextprobe.v1." + order.rpc + "Request");
    var request = type.getMethod("parseFrom", byte[].class).invoke(null, bytes);
    var name = Character.toLowerCase(order.rpc.charAt(0)) + order.rpc.substring(1);
    try {
      messages.add(encode((Message) client.getClass().getMethod(name, type).invoke(client, request)));
    } catch (InvocationTargetException failure) {
      throw failure.getCause();
    }
  }

  static String encode(Message message) {
    return Base64.getEncoder().encodeToString(message.toByteArray());
  }

  static String show(Throwable error) {
    var text = new StringWriter();
    error.printStackTrace(new PrintWriter(text));
    return text.toString();
  }
}
