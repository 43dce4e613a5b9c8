using System;
using System.Collections.Generic;
using System.Net.Http;
using System.Threading.Tasks;

namespace Lazzi
{
    /// <summary>
    /// A command that speaks calls `onEvent` for each event, on the thread that called it in Unity.
    /// When all is said it returns the first event, which for a turn is the verdict.
    /// </summary>
    public sealed class Session
    {
        readonly Wire wire;
        readonly string path;

        public string Id { get; }

        /// <summary>Set by <see cref="LazziClient.Start"/>.</summary>
        public string PlayerToken { get; }

        internal Session(Wire wire, string id, string playerToken) =>
            (this.wire, path, Id, PlayerToken) = (wire, $"/sessions/{Uri.EscapeDataString(id)}", id, playerToken);

        public Task<GameEvent> Turn(
            string npc, string move = "talk", string text = "", Action<GameEvent> onEvent = null,
            string id = null, bool ambient = false, IEnumerable<string> present = null) =>
            Stream("turn", onEvent, Wire.Id(id), ("npc", npc), ("move", move), ("text", text),
                ("ambient", ambient), ("present", present));

        /// <summary>Word a verdict that the game decided: "accept", "refuse" or "talk".</summary>
        public Task<GameEvent> Say(
            string npc, string outcome, string intent = "", string text = "", Action<GameEvent> onEvent = null,
            string id = null, IEnumerable<string> lines = null, string emotion = null, bool ambient = false,
            IEnumerable<string> present = null) =>
            Stream("say", onEvent, Wire.Id(id), ("npc", npc), ("outcome", outcome), ("intent", intent), ("text", text),
                ("lines", lines), ("emotion", emotion), ("ambient", ambient), ("present", present));

        public Task<GameEvent> Retell(Action<GameEvent> onEvent = null, string of = null, string id = null) =>
            Stream("retell", onEvent, Wire.Id(id), ("of", of));

        public Task<GameEvent> Approach(string npc, Action<GameEvent> onEvent = null) =>
            Stream("approach", onEvent, Wire.Id(), ("npc", npc));

        public Task<GameEvent> Event(string name, Action<GameEvent> onEvent = null, IEnumerable<string> present = null) =>
            Stream("event", onEvent, Wire.Id(), ("name", name), ("present", present));

        public Task Draft(string npc, string move = "talk", string text = "", string outcome = null, string intent = null) =>
            Do("draft", ("npc", npc), ("move", move), ("text", text), ("outcome", outcome), ("intent", intent));

        /// <summary>Stop a turn's words. Its verdict stands.</summary>
        public Task Cancel(string id) => Do("cancel", ("id", id));

        public Task Heard(string npc, string line, string text = "", IEnumerable<string> present = null) =>
            Do("heard", Wire.Id(), ("npc", npc), ("line", line), ("text", text), ("present", present));

        public Task Set(
            long? gold = null, IEnumerable<string> items = null, IDictionary<string, object> vars = null,
            IDictionary<string, long> stats = null, IDictionary<string, Dictionary<string, long>> prices = null,
            string name = null, string gender = null) =>
            Do("set", Wire.Id(), ("gold", gold), ("items", items), ("vars", vars), ("stats", stats),
                ("prices", prices), ("name", name), ("gender", gender));

        public Task Undo() => Do("undo", Wire.Id());

        public Task Pause() => Do("pause");

        public Task Resume() => Do("resume");

        public Task<State> State() => wire.Call<State>(HttpMethod.Get, $"{path}/state");

        public async Task<List<Move>> Moves(string npc) =>
            (await wire.Call<Answer>(HttpMethod.Get, $"{path}/moves?npc={Uri.EscapeDataString(npc)}")).Moves;

        /// <summary>The WAV of a turn's sentence. They count from 0, without the actions.</summary>
        public Task<byte[]> Audio(string id, int sentence) =>
            wire.Bytes(HttpMethod.Get, $"{path}/audio?id={Uri.EscapeDataString(id)}&sentence={sentence}");

        public Task<byte[]> Export() => wire.Bytes(HttpMethod.Get, $"{path}/save");

        /// <summary>Make this session from an exported file, in place of whatever it held.</summary>
        public Task Import(byte[] file) => wire.Bytes(HttpMethod.Put, $"{path}/save?replace=true", file);

        public Task Erase() => wire.Bytes(HttpMethod.Delete, path);

        Task Do(string command, params (string, object)[] fields) =>
            wire.Bytes(HttpMethod.Post, $"{path}/{command}", Wire.Body(fields));

        Task<GameEvent> Stream(string command, Action<GameEvent> onEvent, params (string, object)[] fields) =>
            wire.Stream($"{path}/{command}", Wire.Body(fields), onEvent);
    }
}
