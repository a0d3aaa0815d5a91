//! What must hold before a spell can be cast.

use spellwright_schema::{Condition, Role, Spell};

use super::formula::{clause, role};
use crate::page::Bullet;
use crate::text::{Text, text};
use crate::words::{counted, name_of, spaced, title_case};

/// A sentence for each precondition.
pub(crate) fn requirements(spell: &Spell) -> Vec<Bullet> {
    let subject = super::subject(spell);
    let clauses = spell.requires.iter().map(|it| condition(&it.condition, subject));
    clauses.map(|clause| (clause.capitalised() + ".").into()).collect()
}

/// `subject` is what the sentences of this spell call its target.
fn condition(condition: &Condition, subject: &'static str) -> Text {
    match condition {
        Condition::Wounded {} => text![subject, " is wounded"],
        Condition::NotPoisoned {} => text![subject, " is not poisoned"],
        Condition::NotFrozen {} => text![subject, " is not frozen"],
        Condition::NotSelf {} => text![subject, " is not the caster"],
        Condition::Player {} => text![subject, " is a player"],
        Condition::Dead {} => text![subject, " is dead"],
        Condition::Vulnerable {} => text![subject, " is neither staff nor invulnerable"],
        Condition::Summoned {} => text![subject, " is a summoned creature"],
        Condition::Undisguised {} => "no disguise is worn already".into(),
        Condition::Unburdened {} => "the caster is light enough to move".into(),
        Condition::NotCriminal {} => "the caster is no criminal".into(),
        Condition::Armed {} => "the caster holds a weapon".into(),
        Condition::NoneKept {} => "the caster has no creature from this spell already".into(),
        Condition::OutsideTown {} => "the place is outside a guarded town".into(),
        Condition::Unblocked {} => "there is room to stand at the place".into(),
        Condition::Passable {} => "there is ground to stand on at the place".into(),
        Condition::SameMap {} => "the place is on the caster's map".into(),
        Condition::NoGate {} => "no gate stands at either end".into(),
        Condition::ChampionArea {} => "the caster is near a champion's altar".into(),
        Condition::Victims {} => "someone is within its reach".into(),
        Condition::Rune {} => "it is aimed at a rune".into(),
        Condition::Marked {} => "the rune is marked".into(),
        Condition::InPack {} => "the item is in the caster's pack".into(),
        Condition::Conjured {} => "it is aimed at a field or a gate that a spell made".into(),
        Condition::Usable {} => "the item can be used".into(),
        Condition::Container {} => "it is aimed at a container".into(),
        Condition::Locked {} => "the container is locked".into(),
        Condition::Unlocked {} => "the container is not locked".into(),
        Condition::Trapped {} => "the container is trapped".into(),
        Condition::NoMundaneTrap {} => "the container has no trap but a magic one".into(),
        Condition::Corpse {} => "it is aimed at a corpse".into(),
        Condition::NotUndead {} => "the corpse is not that of an undead".into(),
        Condition::Without { status, on } => {
            let bearer = if *on == Role::Target { subject } else { role(*on) };
            text![bearer, " is not under ", spaced(status)]
        }
        Condition::Within { tiles } => {
            text!["the place is within ", counted((*tiles).into(), "tile")]
        }
        Condition::Skill { skill, at_least } => {
            format!("the caster has at least {at_least} {}", title_case(skill.name())).into()
        }
        Condition::Followers { slots } => {
            text!["the caster has ", counted((*slots).into(), "free follower slot")]
        }
        Condition::MayLeave { by } => text!["the caster's region allows a ", name_of(by)],
        Condition::MayArrive { by } => text!["the region at the other end allows a ", name_of(by)],
        Condition::FreshCorpse { fame } => format!(
            "the corpse is unspent, of a creature with at least {fame} fame that was not summoned"
        )
        .into(),
        Condition::Formula { holds, .. } => clause(holds),
    }
}
