import nextprobe.NextprobeClient;
import nextprobe.v1.*;

/** Plays a whole game. Arguments: ADDRESS GAME SECRET */
public class Play {
  public static void main(String[] args) {
    var game = Game.newBuilder().setName(args[1]);
    var secret = Code.newBuilder().setText(args[2]);
    var notebook = Notebook.newBuilder().setGame(game);

    try (var client = NextprobeClient.builder(args[0]).build()) {
      while (true) {
        var question = SuggestProbeRequest.newBuilder().setNotebook(notebook);
        var advice = client.suggestProbe(question.build());
        if (advice.getSuggestionsCount() == 0) {
          System.out.println(advice.getStateMessage());
          return;
        }
        var probe = advice.getSuggestions(0).getProbe();

        // This call stands in for your game.
        var turn = ComputeFeedbackRequest.newBuilder().setGame(game).setSecret(secret);
        var feedback = client.computeFeedback(turn.setProbe(probe).build()).getFeedback();
        System.out.println(probe.getText() + " " + feedback.getText());
        notebook.addRows(NextprobeClient.row(probe.getText(), feedback.getText()));
      }
    }
  }
}
