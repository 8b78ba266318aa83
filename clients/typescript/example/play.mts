// Plays a whole game. Arguments: ADDRESS GAME SECRET
import { Client, row } from "nextprobe";
import type { Row } from "nextprobe/v1";

const [address, name, secret] = process.argv.slice(2);
const client = new Client(address ?? "");
const game = { name };
const rows: Row[] = [];

for (;;) {
  const advice = await client.suggestProbe({ notebook: { game, rows } });
  const probe = advice.suggestions[0]?.probe;
  if (!probe) {
    console.log(advice.stateMessage);
    break;
  }

  // This call stands in for your game.
  const { feedback } = await client.computeFeedback({ game, secret: { text: secret }, probe });
  console.log(probe.text, feedback!.text);
  rows.push(row(probe.text, feedback!.text));
}
client.close();
