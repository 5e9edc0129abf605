// How the protocol's enums and unions are read. A later engine may add names and kinds, which must not be an error here.

#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Roguewright
{
    /// <summary>A value of one of several kinds, each with a class of its own. A kind that has none is of the base class.</summary>
    public abstract class Union
    {
        [JsonPropertyName("kind")] public string Kind { get; set; } = "";
    }

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true, Inherited = false)]
    sealed class VariantAttribute : Attribute
    {
        public readonly string Kind;
        public readonly Type Class;

        public VariantAttribute(string kind, Type @class) => (Kind, Class) = (kind, @class);
    }

    sealed class UnionConverter<T> : JsonConverter<T> where T : Union, new()
    {
        static readonly Dictionary<string, Type> Classes =
            typeof(T).GetCustomAttributes<VariantAttribute>().ToDictionary(variant => variant.Kind, variant => variant.Class);

        public override T Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options)
        {
            var value = JsonElement.ParseValue(ref reader);
            string kind = value.GetProperty("kind").GetString()!;
            return Classes.TryGetValue(kind, out var known) ? (T)value.Deserialize(known, options)! : new T { Kind = kind };
        }

        public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
            JsonSerializer.Serialize(writer, value, value.GetType() == typeof(T) ? typeof(Union) : value.GetType(), options);
    }

    sealed class NameConverter<T> : JsonConverter<T> where T : struct, Enum
    {
        static readonly Dictionary<T, string> Names = typeof(T).GetFields(BindingFlags.Public | BindingFlags.Static)
            .ToDictionary(field => (T)field.GetValue(null)!, field => field.GetCustomAttribute<EnumMemberAttribute>()?.Value ?? "");
        static readonly Dictionary<string, T> Values = Names.ToDictionary(pair => pair.Value, pair => pair.Key);

        public override T Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
            Values.TryGetValue(reader.GetString()!, out var value) ? value : Values[""];

        public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
            writer.WriteStringValue(Names[value]);
    }
}
