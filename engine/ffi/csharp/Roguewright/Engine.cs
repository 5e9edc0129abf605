#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json;

namespace Roguewright
{
    /// <summary>One game, and at most one run of it. Use it from one thread at a time.</summary>
    /// <remarks>Each method of the protocol is a method here, which throws an <see cref="EngineException"/> on a fault.</remarks>
    public sealed partial class Engine : IDisposable
    {
        readonly RoguewrightHost host = new RoguewrightHost();

        /// <summary>The response to a request. Both are JSON, and a fault is a response too.</summary>
        public string Send(string request) => host.Send(request);

        public void Dispose() => host.Dispose();

        T Call<T>(string method, params (string Name, object? Value)[] fields)
        {
            var request = fields.Where(field => field.Value != null).ToDictionary(field => field.Name, field => field.Value);
            request["method"] = method;
            using var response = JsonDocument.Parse(Send(JsonSerializer.Serialize(request)));
            if (response.RootElement.TryGetProperty("error", out var error))
                throw new EngineException(error.Deserialize<Fault>()!);
            return response.RootElement.GetProperty("result").Deserialize<T>()!;
        }
    }

    /// <summary>A request has not been carried out. The game and the run are as they were.</summary>
    public sealed class EngineException : Exception
    {
        public ErrorCode Code { get; }

        internal EngineException(Fault fault) : base(fault.Message) => Code = fault.Code;
    }

    public static class TextExtensions
    {
        /// <summary>The words of a text, without their styles.</summary>
        public static string Plain(this IEnumerable<Span> text) => string.Concat(text.Select(span => span.Text));
    }
}
