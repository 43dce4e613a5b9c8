// Run by test_clients.py, after the manual's example.
import { type GameEvent, Lazzi, LazziError } from "lazzi-client";
import { startSidecar } from "lazzi-client/sidecar";

const [url, token, program] = process.argv.slice(2);
const report = (...values: unknown[]) => console.log(values.join(" ").toLowerCase());
const status = (call: Promise<unknown>) => call.then(() => 200).catch((e: LazziError) => e.status);
async function all(events: AsyncIterable<GameEvent>): Promise<any[]> {
  const found = [];
  for await (const event of events) found.push(event);
  return found;
}

const session = await new Lazzi(url, token).start({ id: "сейв 1", locale: "ru", seed: 1 });
const player = new Lazzi(url, session.playerToken).session(session.id);
await all(player.approach("mira"));
await player.draft({ npc: "mira", text: "Одну" });
const heard = await all(player.turn({ npc: "mira", move: "buy_rope", text: "Одну верёвку.", id: "t1" }));
const kinds = heard.map((event) => event.type);
report("turn", heard[0].outcome, heard[0].changes[0].amount, kinds, (await player.state()).player.gold);
await player.cancel("t1");
report("retell", (await all(player.retell()))[0].changes.length);
const file = await session.export();
await session.set({ gold: 3, vars: { weather: "clear" } });
await all(session.event("favor_done"));
await session.undo();
const state = await session.state();
report("set", state.player.gold, state.vars.weather, state.vars.quest_state);
report("say", (await all(session.say({ npc: "bryn", outcome: "refuse", lines: ["Нет, 不."] })))[1].text);
await session.heard({ npc: "bryn", line: "Hm." });
await session.pause();
await session.resume();
await session.import(file);
const moves = await player.moves("mira");
report("import", (await player.state()).player.gold, moves.some((move) => move.id === "buy_oil"));
// Read late, after it has been refused.
const unread = player.turn({ npc: "nobody" });
await status(all(player.turn({ npc: "nobody" })));
const [undo, nobody] = [await status(player.undo()), await status(all(unread))];
report("refused", undo, nobody, await status(player.audio("t1", 0)));
await session.erase();
report("erased", await status(session.state()));
const failure = await startSidecar(program, ['no "such" world\\']).catch((error) => error.message);
report("sidecar", failure.includes('no world at "no "such" world\\"'));
