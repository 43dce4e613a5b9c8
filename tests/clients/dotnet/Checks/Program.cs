// Run by test_clients.py, which also writes Example.cs from the manual.
var (url, token, program) = (args[0], args[1], args[2]);
Console.OutputEncoding = new System.Text.UTF8Encoding(false);
await Example.Run(program);

using var game = new LazziClient(url, token);
var session = await game.Start("сейв 1", locale: "ru", seed: 1);
using var theirs = new LazziClient(url, session.PlayerToken);
var player = theirs.Session(session.Id);
var heard = new List<GameEvent>();
void Report(params object[] values) => Console.WriteLine(string.Join(" ", values).ToLowerInvariant());
string Kinds() => string.Join(",", heard.Select(e => e.Type));
async Task<int> Status(Func<Task> call)
{
    try { await call(); return 200; }
    catch (LazziException error) { return error.Status; }
}

await player.Approach("mira");
await player.Draft("mira", text: "Одну");
var verdict = await player.Turn("mira", "buy_rope", "Одну верёвку.", heard.Add, id: "t1");
Report("turn", verdict.Outcome, verdict.Changes[0].Amount, Kinds(), (await player.State()).Player.Gold);
await player.Cancel("t1");
Report("retell", (await player.Retell()).Changes.Count);
var file = await session.Export();
await session.Set(gold: 3, vars: new Dictionary<string, object> { ["weather"] = "clear" });
await session.Event("favor_done");
await session.Undo();
var state = await session.State();
Report("set", state.Player.Gold, state.Vars["weather"], state.Vars["quest_state"]);
heard.Clear();
await session.Say("bryn", "refuse", lines: new[] { "Нет, 不." }, onEvent: heard.Add);
Report("say", heard[1].Text);
await session.Heard("bryn", "Hm.");
await session.Pause();
await session.Resume();
await session.Import(file);
Report("import", (await player.State()).Player.Gold, (await player.Moves("mira")).Any(m => m.Id == "buy_oil"));
Report("refused", await Status(player.Undo), await Status(() => player.Turn("nobody")), await Status(() => player.Audio("t1", 0)));
await session.Erase();
Report("erased", await Status(session.State));
try { await Sidecar.Start(program, "no \"such\" world\\"); }
catch (LazziException error) { Report("sidecar", error.Message.Contains("no world at \"no \"such\" world\\\"")); }
