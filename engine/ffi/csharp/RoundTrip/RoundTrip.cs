// Tests that the C# types lose nothing: it plays a game, and writes each typed result back to compare it with the engine's JSON.

using System.Text.Json;
using System.Text.Json.Nodes;
using Roguewright;

using var typed = new Engine();
using var plain = new Engine();
string game = File.ReadAllText(args[0]);
int compared = 0;

Compare(typed.Open(game), new { method = "open", game });
Compare(typed.About(), new { method = "about" });
Compare(typed.Lobby(), new { method = "lobby" });
var played = Compare(typed.Start("18446744073709551615", typedEvents: true), new { method = "start", seed = ulong.MaxValue, typed_events = true });
for (int step = 0; step < 60 && played.Outcome == null; step++)
{
    var view = Compare(typed.View(), new { method = "view" });
    Compare(typed.Shown(), new { method = "shown" });
    Compare(typed.Arena(), new { method = "arena" });
    Compare(typed.Bag(), new { method = "bag" });
    foreach (var fighter in view.Fighters.Take(2))
        Compare(typed.Explain(fighter.Entry), new { method = "explain", entry = fighter.Entry });
    var inputs = Compare(typed.Inputs(), new { method = "inputs" });
    string input = inputs[step % inputs.Count].Input;
    played = played.IsInRealTime && !played.IsAsking
        ? Compare(typed.Tick(walk: [1, -1], fire: true, slots: 1, times: 10), new { method = "tick", walk = new[] { 1, -1 }, fire = true, slots = 1, times = 10 })
        : Compare(typed.Apply(input, typedEvents: true), new { method = "apply", input, typed_events = true });
}

try
{
    typed.Apply("no such input");
    throw new InvalidDataException("A bad input has been accepted.");
}
catch (EngineException fault) when (fault.Code == ErrorCode.BadRequest) { }
if (JsonSerializer.Deserialize<Outcome>("""{"kind": "draw"}""")!.Kind != "draw" || JsonSerializer.Deserialize<Side>("\"ghosts\"") != Side.Unrecognised)
    throw new InvalidDataException("What a later engine may add is not let through.");
Console.WriteLine($"{compared} results are the same.");

T Compare<T>(T result, object request)
{
    var expected = WithoutNulls(JsonNode.Parse(plain.Send(JsonSerializer.Serialize(request)))!["result"]);
    var actual = WithoutNulls(JsonSerializer.SerializeToNode(result));
    if (!JsonNode.DeepEquals(expected, actual))
        throw new InvalidDataException($"{request} gives\n{expected?.ToJsonString()}\nand its C# type holds\n{actual?.ToJsonString()}");
    compared++;
    return result;
}

// A field that the engine leaves out is null in C#.
static JsonNode? WithoutNulls(JsonNode? node) => node switch
{
    JsonObject fields => new JsonObject(fields.Where(field => field.Value != null).Select(field => KeyValuePair.Create(field.Key, WithoutNulls(field.Value)))),
    JsonArray items => new JsonArray(items.Select(WithoutNulls).ToArray()),
    _ => node == null ? null : JsonNode.Parse(node.ToJsonString()),
};
