import { Client, row } from "nextprobe/browser";
import { Strategy } from "nextprobe/browser/v1";

/**
 * Plays a whole game, and returns its rows.
 * @type {(url: string, name: string, secret: string) => Promise<string[]>}
 */
export async function play(url, name, secret) {
  const client = new Client(url);
  const game = { name };
  /** @type {string[]} */
  const lines = [];
  for (;;) {
    const notebook = { game, rows: lines.map((line) => row(line)) };
    const advice = await client.suggestProbe({ notebook, strategy: Strategy.KNUTH });
    const probe = advice.suggestions[0]?.probe;
    if (!probe) return lines;

    // This call stands in for your game.
    const { feedback } = await client.computeFeedback({ game, secret: { text: secret }, probe });
    lines.push(`${probe.text}=${feedback?.text}`);
  }
}
