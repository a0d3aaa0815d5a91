use spellwright_schema::{Action, Diagnostic, Effect, Pack, Rule, Severity, Spell};

use super::SPELLS;

pub(super) static RULE: Rule = Rule::new(
    "magic-arrow-damage",
    Severity::Warning,
    "UOX3's stock script deals eight times Magic Arrow's damage to a monster.",
)
.explain(
    "The script doubles the damage against a monster and subtracts its resistance, doubles it \
     again, and hands it to the server, which doubles and subtracts once more. With the stock \
     figures a master's arrow takes 24 hits from a player and 192 from a monster. The pack casts it \
     the same way, since that is what players meet. `--numbers classic` does not.",
)
.bad(&[(SPELLS, "[SPELL 5]\n{\nENABLE=1\nHISKILL=400\nSCHI=200\nDELAY=0.5\nBASEDMG=8\nFLAGS=0x01C9\n}\n")])
.good(&[(SPELLS, "[SPELL 5]\n{\nENABLE=0\nHISKILL=400\nSCHI=200\nDELAY=0.5\nBASEDMG=8\nFLAGS=0x01C9\n}\n")]);

pub(in crate::uox3) fn check(pack: &Pack) -> Option<Diagnostic> {
    let lands_twice =
        |effect: &Effect| matches!(&effect.action, Action::Damage(it) if it.lands_twice);
    let spell: &Spell =
        pack.spells.iter().find(|it| it.is_enabled() && it.effects.iter().any(lands_twice))?;
    let message = format!(
        "the stock script of `{}` deals eight times its damage to a monster, and so does the pack",
        spell.key
    );
    let help = "mend the script, and patch `lands_twice` and `then` out of the spell's effect";
    Some(RULE.on(spell, "", message).help(help))
}
