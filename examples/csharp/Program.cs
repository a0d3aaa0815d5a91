// A game server in small: `dotnet Host.dll PACK SEED`. docs/c-interface.md says how to build it.

using System.Runtime.InteropServices;
using Spellwright;
using static Spellwright.Native;

const uint Mage = 0, Victim = 1;
const ulong TickMs = 250, ClosingMs = 200_000;

if (args is not [string pack, string seedText] || !ulong.TryParse(seedText, out ulong seed))
{
    Console.Error.WriteLine("usage: Host PACK SEED");
    return 1;
}

Being victim = new(3, 40, 100) { Resists = "fire"u8.ToArray() };
GCHandle plain = GCHandle.Alloc(new Plain(new Being(0, 100, 100), victim));
Callbacks world = Plain.CallbacksFor(plain);
Must(LoadRulebook(pack, out nint book));
Must(NewEngine(book, world, seed, null, out nint engine));

string record = "";
for (ulong now = 0; now <= ClosingMs; now += TickMs)
{
    switch (now)
    {
        case 0:
            CastAtVictim(now, "uo:fireball");
            break;
        case 250: // The server restarts in the middle of the cast.
            Must(Save(engine, out nint save));
            Must(NewEngine(book, world, 0, Copy(save), out nint restored));
            FreeEngine(engine);
            engine = restored;
            break;
        case 4000:
            Must(Command(engine, now, """{"command":"cast","caster":0,"spell":"uo:curse","target":{"mobile":1}}"""));
            break;
        case 8000: // The pack has been patched.
            FreeRulebook(book);
            Must(LoadRulebook(pack, out book));
            Must(SwapRulebook(engine, book));
            CastAtVictim(now, "uo:poison");
            break;
        case 12_000: // The victim logs out.
            Must(Leave(engine, now, Victim, out nint lent));
            record = Copy(lent);
            break;
        case 30_000:
            Must(Enter(engine, now, Victim, record, Never));
            break;
    }
    Must(Advance(engine, now));
    Must(DrainEvents(engine, out _, out nuint count));
    for (nuint index = 0; index < count; index++)
    {
        Must(EventJson(engine, index, out nint json));
        Console.WriteLine(Copy(json));
    }
}

Console.WriteLine($"The victim has {victim.View.Hits.Now} hits and {victim.View.Strength} strength.");
FreeEngine(engine);
FreeRulebook(book);
plain.Free();
return 0;

void CastAtVictim(ulong now, string name)
{
    Must(FindSpell(book, name, out uint spell));
    Must(Cast(engine, now, Mage, spell, Victim));
}
