using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;

namespace Lazzi
{
    /// <summary>Requests and streams. Every command has an id, so sending one again is safe.</summary>
    sealed class Wire : IDisposable
    {
        static readonly int[] PausesMs = { 100, 400, 1500, 4000 };
        static readonly TimeSpan Silence = TimeSpan.FromSeconds(60);
        // Its own settings, whatever the game's defaults are; and text that looks like a date stays text.
        static readonly JsonSerializer Json =
            JsonSerializer.Create(new JsonSerializerSettings { DateParseHandling = DateParseHandling.None });

        readonly HttpClient http;
        readonly string url;

        public Wire(string url, string token)
        {
            var address = new Uri(url);
            this.url = url.TrimEnd('/');
            // Mono's default of two would leave a cancel waiting behind the streams that it is to stop.
            ServicePointManager.FindServicePoint(address).ConnectionLimit = 32;
            http = new HttpClient(new HttpClientHandler { UseProxy = !address.IsLoopback }) { Timeout = Silence };
            http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", token);
        }

        public void Dispose() => http.Dispose();

        public static T Read<T>(string json) => Json.Deserialize<T>(new JsonTextReader(new StringReader(json)));

        /// <summary>The server takes null for "left out".</summary>
        public static byte[] Body(params (string Name, object Value)[] fields)
        {
            var body = new StringWriter();
            Json.Serialize(body, fields.ToDictionary(field => field.Name, field => field.Value));
            return Encoding.UTF8.GetBytes(body.ToString());
        }

        public static (string, object) Id(string given = null) => ("id", given ?? Guid.NewGuid().ToString("N"));

        public async Task<T> Call<T>(HttpMethod method, string path, byte[] body = null) =>
            Read<T>(Encoding.UTF8.GetString(await Bytes(method, path, body)));

        public async Task<byte[]> Bytes(HttpMethod method, string path, byte[] body = null)
        {
            for (var attempt = 0; ; attempt++)
            {
                try
                {
                    using var response = await Send(method, path, body, null, HttpCompletionOption.ResponseContentRead);
                    return await response.Content.ReadAsByteArrayAsync();
                }
                catch (Exception error) when (MayPass(error))
                {
                    await PauseOrThrow(error, attempt);
                }
            }
        }

        /// <summary>Each event once, however often the connection drops. Returns the first.</summary>
        public async Task<GameEvent> Stream(string path, byte[] body, Action<GameEvent> onEvent)
        {
            var unfinished = new HashSet<string>();
            GameEvent first = null;
            string last = null;
            for (var attempt = 0; ; attempt++)
            {
                var inCallback = false;
                try
                {
                    using var response = await Send(HttpMethod.Post, path, body, last, HttpCompletionOption.ResponseHeadersRead);
                    using var reader = new StreamReader(await response.Content.ReadAsStreamAsync());
                    using var silence = new CancellationTokenSource(Silence);
                    using var hangUp = silence.Token.Register(response.Dispose);
                    string data = null, id = null;
                    while (await reader.ReadLineAsync() is string line)
                    {
                        silence.CancelAfter(Silence);
                        if (line.StartsWith("data: ", StringComparison.Ordinal)) data = line.Substring(6);
                        if (line.StartsWith("id: ", StringComparison.Ordinal)) id = line.Substring(4);
                        if (line.Length > 0 || data == null) continue;
                        var next = Read<GameEvent>(data);
                        if (next.Type == EventKind.Error) throw new LazziException(next.Message, 503);
                        (first, last, data) = (first ?? next, id, null);
                        unfinished.UnionWith(next.Barks);
                        if (next.Type == EventKind.Verdict) unfinished.Add(next.Id);
                        if (next.Type == EventKind.Done) unfinished.Remove(next.Id);
                        inCallback = true;
                        onEvent?.Invoke(next);
                        inCallback = false;
                        if (unfinished.Count == 0) return first;
                    }
                    throw new IOException("The stream ended early.");
                }
                catch (Exception error) when (!inCallback && MayPass(error))
                {
                    await PauseOrThrow(error, attempt);
                }
            }
        }

        async Task<HttpResponseMessage> Send(
            HttpMethod method, string path, byte[] body, string last, HttpCompletionOption until)
        {
            var request = new HttpRequestMessage(method, url + path);
            if (last != null) request.Headers.Add("Last-Event-ID", last);
            if (body != null)
            {
                request.Content = new ByteArrayContent(body);
                request.Content.Headers.ContentType = new MediaTypeHeaderValue("application/json");
            }
            var response = await http.SendAsync(request, until);
            if (response.IsSuccessStatusCode) return response;
            using (response)
            {
                var status = (int)response.StatusCode;
                // A proxy's error page is not JSON.
                var message = response.Content.Headers.ContentType?.MediaType == "application/json"
                    ? Read<GameEvent>(await response.Content.ReadAsStringAsync()).Message
                    : null;
                throw new LazziException(message ?? $"The server answered {status}.", status);
            }
        }

        static bool MayPass(Exception error) =>
            error is HttpRequestException or IOException or WebException or OperationCanceledException
                or ObjectDisposedException or LazziException { Status: >= 502 and <= 504 };

        static Task PauseOrThrow(Exception error, int attempt) =>
            attempt < PausesMs.Length
                ? Task.Delay(PausesMs[attempt])
                : throw (error as LazziException ?? new LazziException($"The server cannot be reached: {error.Message}", 0));
    }
}
