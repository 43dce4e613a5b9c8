using System;
using System.Net.Http;
using System.Threading.Tasks;

namespace Lazzi
{
    /// <summary>An online game's build gets a player's token, never the game's.</summary>
    public sealed class LazziClient : IDisposable
    {
        readonly Wire wire;

        public LazziClient(string url, string token) => wire = new Wire(url, token);

        /// <summary>Begin a session, or resume the one with this id.</summary>
        public async Task<Session> Start(string id = null, string locale = null, long? seed = null, string shared = null)
        {
            var body = Wire.Body(Wire.Id(id), ("locale", locale), ("seed", seed), ("shared", shared));
            var started = await wire.Call<Answer>(HttpMethod.Post, "/sessions", body);
            return new Session(wire, started.Id, started.Token);
        }

        /// <summary>One that exists already.</summary>
        public Session Session(string id) => new Session(wire, id, null);

        public void Dispose() => wire.Dispose();
    }
}
