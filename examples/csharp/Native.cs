// What this host uses of spellwright.h, which documents it.

using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: DisableRuntimeMarshalling]

namespace Spellwright;

internal enum Status { Ok, Refused, BadArgument, BadPack, BadSave, BadAnswer, Busy, Panic }

internal enum ChangeKind
{
    Json, SetHits, SetMana, SetStamina, AddStrength, AddDexterity, AddIntelligence, Take, Move, Die, Aggress,
}

[Flags]
internal enum Traits : uint { None = 0, Dead = 1, Player = 2, Human = 4 }

[StructLayout(LayoutKind.Sequential)]
internal readonly unsafe struct Text
{
    private readonly byte* data;
    private readonly nuint length;

    public ReadOnlySpan<byte> Bytes => new(data, (int)length);
}

[StructLayout(LayoutKind.Sequential)]
internal record struct Point(int X, int Y, int Z, byte Map);

[StructLayout(LayoutKind.Sequential)]
internal record struct Gauge(int Now, int Max);

[StructLayout(LayoutKind.Sequential)]
internal struct Mobile
{
    public Point Position;
    public Gauge Hits, Mana, Stamina;
    public int Strength, Dexterity, Intelligence;
    public Traits Flags;
    public uint Party, Owner, Fighting;
    public byte Followers, SpellCircles;
}

[StructLayout(LayoutKind.Sequential)]
internal readonly record struct Supply(Text Template, uint Graphic);

[StructLayout(LayoutKind.Sequential)]
internal readonly record struct Change(
    ChangeKind Kind, uint Mobile, uint Other, long Amount, Point To, Supply Supply, nint Json);

[StructLayout(LayoutKind.Sequential)]
internal readonly record struct Wound(uint Victim, uint Source, int Amount, Text Element, Text Spell, Text Kind);

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Callbacks
{
    public nint Context;
    public delegate* unmanaged<nint, uint, Mobile*, bool> Mobile;
    public delegate* unmanaged<nint, uint, Text, int> Skill;
    public delegate* unmanaged<nint, Point*, uint, uint*, uint, uint> MobilesNear;
    public delegate* unmanaged<nint, uint, Supply*, uint> Carried;
    public delegate* unmanaged<nint, uint, ushort, ulong> SpellsKnown;
    public delegate* unmanaged<nint, uint> NewId;
    public delegate* unmanaged<nint, Change*, void> Apply;
    public delegate* unmanaged<nint, Wound*, int> Mitigate;
    public nint Tile, InSight, Attribute, BaseStats, SkillBonus, Defenses, Ask;
}

internal static partial class Native
{
    public const uint None = uint.MaxValue;
    public const ulong Never = ulong.MaxValue;
    private const string Library = "spellwright_ffi";
    private const StringMarshalling Utf8 = StringMarshalling.Utf8;

    /// <summary>Throws the library's message, unless a call was done or the rules refused it.</summary>
    public static void Must(Status status)
    {
        if (status is not (Status.Ok or Status.Refused))
        {
            throw new InvalidOperationException(Copy(LastError()));
        }
    }

    /// <summary>A text that the library has lent.</summary>
    public static string Copy(nint lent) => Marshal.PtrToStringUTF8(lent) ?? "";

    [LibraryImport(Library, EntryPoint = "sw_last_error")]
    private static partial nint LastError();

    [LibraryImport(Library, EntryPoint = "sw_rulebook_load", StringMarshalling = Utf8)]
    public static partial Status LoadRulebook(string path, out nint book);

    [LibraryImport(Library, EntryPoint = "sw_rulebook_find", StringMarshalling = Utf8)]
    public static partial Status FindSpell(nint book, string name, out uint spell);

    [LibraryImport(Library, EntryPoint = "sw_rulebook_free")]
    public static partial void FreeRulebook(nint book);

    [LibraryImport(Library, EntryPoint = "sw_engine_new", StringMarshalling = Utf8)]
    public static partial Status NewEngine(nint book, in Callbacks world, ulong seed, string? save, out nint engine);

    [LibraryImport(Library, EntryPoint = "sw_engine_free")]
    public static partial void FreeEngine(nint engine);

    [LibraryImport(Library, EntryPoint = "sw_engine_save")]
    public static partial Status Save(nint engine, out nint save);

    [LibraryImport(Library, EntryPoint = "sw_engine_swap_rulebook")]
    public static partial Status SwapRulebook(nint engine, nint book);

    [LibraryImport(Library, EntryPoint = "sw_engine_cast")]
    public static partial Status Cast(nint engine, ulong now, uint caster, uint spell, uint target);

    [LibraryImport(Library, EntryPoint = "sw_engine_command", StringMarshalling = Utf8)]
    public static partial Status Command(nint engine, ulong now, string json);

    [LibraryImport(Library, EntryPoint = "sw_engine_advance")]
    public static partial Status Advance(nint engine, ulong now);

    [LibraryImport(Library, EntryPoint = "sw_engine_leave")]
    public static partial Status Leave(nint engine, ulong now, uint mobile, out nint record);

    [LibraryImport(Library, EntryPoint = "sw_engine_enter", StringMarshalling = Utf8)]
    public static partial Status Enter(nint engine, ulong now, uint mobile, string record, ulong away);

    [LibraryImport(Library, EntryPoint = "sw_engine_drain_events")]
    public static partial Status DrainEvents(nint engine, out nint events, out nuint count);

    [LibraryImport(Library, EntryPoint = "sw_engine_event_json")]
    public static partial Status EventJson(nint engine, nuint index, out nint json);
}
