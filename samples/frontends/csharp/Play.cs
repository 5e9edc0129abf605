// Plays a Roguewright game through the C ABI, and tells what happens.
//
//     mcs -r:System.Json Play.cs RoguewrightHost.cs
//     mono Play.exe game.json [RECORDING]
//
// With no recording, it always does the first thing that it can.

using System;
using System.IO;
using System.Json;
using System.Linq;

static class Play
{
    const int MostInputs = 200;

    static JsonValue Call(this RoguewrightHost host, string method, JsonObject request = null)
    {
        request = request ?? new JsonObject();
        request["method"] = method;
        JsonValue response = JsonValue.Parse(host.Send(request.ToString()));
        if (response.ContainsKey("error"))
            throw new InvalidDataException(response["error"]["message"]);
        return response["result"];
    }

    static JsonValue Apply(this RoguewrightHost host, string input) => host.Call("apply", new JsonObject { ["input"] = input });

    static string Words(JsonValue spans) => string.Concat(((JsonArray)spans).Select(span => (string)span["text"]));

    static void PlayFirstInputs(RoguewrightHost host)
    {
        host.Call("start", new JsonObject { ["seed"] = "1" });
        for (int played = 0; played < MostInputs; played++)
        {
            JsonValue inputs = host.Call("inputs");
            if (inputs.Count == 0)
                break;
            Console.WriteLine("> " + (string)inputs[0]["label"]);
            foreach (JsonValue happening in (JsonArray)host.Apply(inputs[0]["input"])["events"])
                Console.WriteLine("  " + ((string)happening["kind"] == "cue" ? "(a cue) " : "") + Words(happening["text"]));
        }
        foreach (JsonValue fighter in (JsonArray)host.Call("view")["fighters"])
            Console.WriteLine($"{(string)fighter["name"]} has {fighter["health"]} of {fighter["max_health"]} health.");
    }

    static void Replay(RoguewrightHost host, JsonValue recording)
    {
        host.Call("start", (JsonObject)recording["setup"]);
        foreach (JsonValue step in (JsonArray)recording["steps"])
            for (int times = step.ContainsKey("times") ? (int)step["times"] : 1; times > 0; times--)
                host.Apply(step["input"]);
    }

    static int Main(string[] arguments)
    {
        if (arguments.Length == 0)
        {
            Console.Error.WriteLine("Usage: Play.exe game.json [RECORDING]");
            return 2;
        }
        try
        {
            using (var host = new RoguewrightHost())
            {
                host.Call("open", new JsonObject { ["game"] = File.ReadAllText(arguments[0]) });
                if (arguments.Length > 1)
                    Replay(host, JsonValue.Parse(File.ReadAllText(arguments[1]))["content"]);
                else
                    PlayFirstInputs(host);
                Console.WriteLine((string)host.Call("hash"));
            }
            return 0;
        }
        catch (Exception error) when (error is InvalidDataException || error is IOException)
        {
            Console.Error.WriteLine("error: " + error.Message);
            return 1;
        }
    }
}
