using System.Runtime.InteropServices;

namespace Spellwright;

internal sealed class Being(int x, int skill, int gauges)
{
    public Mobile View = new()
    {
        Position = new Point(x, 0, 0, 0),
        Hits = new Gauge(gauges, gauges),
        Mana = new Gauge(gauges, gauges),
        Stamina = new Gauge(gauges, gauges),
        Strength = 100,
        Dexterity = 100,
        Intelligence = 100,
        Flags = Traits.Player | Traits.Human,
        Party = Native.None,
        Owner = Native.None,
        Fighting = Native.None,
    };

    /// <summary>Tenths of a point, in every skill.</summary>
    public int Skill { get; } = skill * 10;

    /// <summary>One pouch serves for every reagent.</summary>
    public uint Reagents { get; set; } = uint.MaxValue;

    /// <summary>The element that does it half damage, in UTF-8.</summary>
    public byte[]? Resists { get; init; }
}

/// <summary>A host's own world: a list of beings on an open plain. No callback may throw.</summary>
internal sealed unsafe class Plain(params Being[] beings)
{
    private readonly Being[] beings = beings;
    private uint lastId;

    /// <summary>The callbacks through which an engine sees the plain that a handle holds.</summary>
    public static Callbacks CallbacksFor(GCHandle plain) => new()
    {
        Context = GCHandle.ToIntPtr(plain),
        Mobile = &Describe,
        Skill = &Skill,
        MobilesNear = &MobilesNear,
        Carried = &Carried,
        SpellsKnown = &SpellsKnown,
        NewId = &NewId,
        Apply = &Apply,
        Mitigate = &Mitigate,
    };

    private static Plain Of(nint context) => (Plain)GCHandle.FromIntPtr(context).Target!;

    private static Being? Find(nint context, uint id) => Of(context).beings.ElementAtOrDefault((int)id);

    [UnmanagedCallersOnly]
    private static bool Describe(nint context, uint id, Mobile* view)
    {
        Being? being = Find(context, id);
        *view = being?.View ?? *view;
        return being is not null;
    }

    [UnmanagedCallersOnly]
    private static int Skill(nint context, uint id, Text name) => Find(context, id)?.Skill ?? 0;

    [UnmanagedCallersOnly]
    private static uint MobilesNear(nint context, Point* centre, uint radius, uint* found, uint room)
    {
        uint count = 0;
        foreach ((int id, Being being) in Of(context).beings.Index())
        {
            Point at = being.View.Position;
            long distance = Math.Max(Math.Abs((long)at.X - centre->X), Math.Abs((long)at.Y - centre->Y));
            if (at.Map == centre->Map && distance <= radius && count++ < room)
            {
                found[count - 1] = (uint)id;
            }
        }
        return count;
    }

    [UnmanagedCallersOnly]
    private static uint Carried(nint context, uint id, Supply* supply) => Find(context, id)?.Reagents ?? 0;

    [UnmanagedCallersOnly]
    private static ulong SpellsKnown(nint context, uint id, ushort graphic) => ulong.MaxValue;

    [UnmanagedCallersOnly]
    private static uint NewId(nint context) => uint.MaxValue - ++Of(context).lastId;

    [UnmanagedCallersOnly]
    private static int Mitigate(nint context, Wound* wound) =>
        Find(context, wound->Victim)?.Resists is { } element && wound->Element.Bytes.SequenceEqual(element)
            ? wound->Amount / 2
            : wound->Amount;

    [UnmanagedCallersOnly]
    private static void Apply(nint context, Change* change)
    {
        if (Find(context, change->Mobile) is not { } being)
        {
            return;
        }
        int amount = (int)change->Amount;
        switch (change->Kind)
        {
            case ChangeKind.SetHits: being.View.Hits.Now = amount; break;
            case ChangeKind.SetMana: being.View.Mana.Now = amount; break;
            case ChangeKind.SetStamina: being.View.Stamina.Now = amount; break;
            case ChangeKind.AddStrength: being.View.Strength += amount; break;
            case ChangeKind.AddDexterity: being.View.Dexterity += amount; break;
            case ChangeKind.AddIntelligence: being.View.Intelligence += amount; break;
            case ChangeKind.Take: being.Reagents -= (uint)change->Amount; break;
            case ChangeKind.Move: being.View.Position = change->To; break;
            case ChangeKind.Die: being.View.Flags |= Traits.Dead; break;
            // This world has no items, summons or law. A host takes on what its spells need.
            default: break;
        }
    }
}
