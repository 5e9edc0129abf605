// Plays a Roguewright game from C#, and tells what happens. docs/csharp.md says where the native library goes.
//
//     dotnet run -- game.json [RECORDING]
//
// With no recording, it always does the first thing that it can.

using System.Text.Json.Nodes;
using Roguewright;

const int MostInputs = 200;

if (args.Length == 0)
{
    Console.Error.WriteLine("Usage: dotnet run -- game.json [RECORDING]");
    return 2;
}
try
{
    using var engine = new Engine();
    engine.Open(File.ReadAllText(args[0]));
    if (args.Length > 1)
        Replay(engine, JsonNode.Parse(File.ReadAllText(args[1]))!["content"]!);
    else
        PlayFirstInputs(engine);
    Console.WriteLine(engine.Hash());
    return 0;
}
catch (Exception error) when (error is EngineException or IOException)
{
    Console.Error.WriteLine("error: " + error.Message);
    return 1;
}

static void PlayFirstInputs(Engine engine)
{
    engine.Start(seed: "1");
    for (int played = 0; played < MostInputs && engine.Inputs() is [var first, ..]; played++)
    {
        Console.WriteLine("> " + first.Label);
        foreach (Happening happening in engine.Apply(first.Input).Events)
            Console.WriteLine("  " + (happening.Kind == HappeningKind.Cue ? "(a cue) " : "") + happening.Text.Plain());
    }
    foreach (FighterView fighter in engine.View().Fighters)
        Console.WriteLine($"{fighter.Name} has {fighter.Health} of {fighter.MaxHealth} health.");
}

// A recording's setup is a request to start as it is, so it is sent without types.
static void Replay(Engine engine, JsonNode recording)
{
    recording["setup"]!["method"] = "start";
    engine.Send(recording["setup"]!.ToJsonString());
    foreach (JsonNode? step in recording["steps"]!.AsArray())
        for (int times = (int?)step!["times"] ?? 1; times > 0; times--)
            engine.Apply((string)step["input"]!);
}
