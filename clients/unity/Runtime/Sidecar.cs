using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Lazzi
{
    /// <summary>`lazzi serve` as a child process. It exits when this process does, even by a crash.</summary>
    public sealed class Sidecar : IDisposable
    {
        readonly Process process;
        bool stopped;

        public LazziClient Client { get; }

        /// <summary>What could not load, and why.</summary>
        public IReadOnlyList<string> Notices { get; }

        Sidecar(Process process, Answer ready)
        {
            this.process = process;
            Client = new LazziClient(ready.Url, ready.Token);
            Notices = ready.Notices;
        }

        /// <summary>Ends once the model has loaded or failed.</summary>
        public static async Task<Sidecar> Start(string program, params string[] options)
        {
            var arguments = string.Join(" ", new[] { "serve", "--sidecar" }.Concat(options.Select(Quoted)));
            var process = new Process
            {
                StartInfo = new ProcessStartInfo(program, arguments)
                {
                    UseShellExecute = false,
                    CreateNoWindow = true,
                    RedirectStandardInput = true,
                    RedirectStandardOutput = true,
                    RedirectStandardError = true,
                    StandardOutputEncoding = Encoding.UTF8,
                    StandardErrorEncoding = Encoding.UTF8,
                },
            };
            var log = "";
            process.ErrorDataReceived += (_, row) =>
            {
                var longer = $"{log}{row.Data}\n";
                log = longer.Substring(Math.Max(0, longer.Length - 4000));
            };
            try
            {
                process.Start();
                process.BeginErrorReadLine();
                if (await process.StandardOutput.ReadLineAsync() is string ready)
                    return new Sidecar(process, Wire.Read<Answer>(ready));
                await Task.Run(() => process.WaitForExit());
            }
            catch (Win32Exception error)
            {
                log = $"{program}: {error.Message}";
            }
            process.Dispose();
            throw new LazziException($"The sidecar did not start. {log.Trim()}", 0);
        }

        /// <summary>Stop it. Every reported turn is on disk already.</summary>
        public void Dispose()
        {
            if (stopped) return;
            stopped = true;
            Client.Dispose();
            process.StandardInput.Close();
            if (!process.WaitForExit(5000)) process.Kill();
            process.Dispose();
        }

        // By the rules of Windows, which .NET follows everywhere.
        static string Quoted(string option)
        {
            var escaped = Regex.Replace(option, @"(\\*)""", @"$1$1\""");
            return '"' + Regex.Replace(escaped, @"(\\+)\z", "$1$1") + '"';
        }
    }
}
