//! What must hold before a spell can be cast.

use spellwright_schema::{Condition, Spell};

use super::formula::{clause, role};
use crate::page::Bullet;
use crate::text::{Text, text};
use crate::words::{counted, name_of, spaced, title_case};

/// A sentence for each precondition.
pub(crate) fn requirements(spell: &Spell) -> Vec<Bullet> {
    let all = spell.requires.iter().map(|requirement| condition(&requirement.condition));
    let addressed = |said: Text| match said.to_string().strip_prefix("the target is ") {
        Some(state) => text![super::subject(spell), " is ", state],
        None => said,
    };
    all.map(|said| (addressed(said).capitalised() + ".").into()).collect()
}

fn condition(condition: &Condition) -> Text {
    let said = match condition {
        Condition::Wounded {} => "the target is wounded",
        Condition::NotPoisoned {} => "the target is not poisoned",
        Condition::NotFrozen {} => "the target is not frozen",
        Condition::NotSelf {} => "the target is not the caster",
        Condition::Player {} => "the target is a player",
        Condition::Dead {} => "the target is dead",
        Condition::Vulnerable {} => "the target is neither staff nor invulnerable",
        Condition::Summoned {} => "the target is a summoned creature",
        Condition::Undisguised {} => "no disguise is worn already",
        Condition::Unburdened {} => "the caster is light enough to move",
        Condition::NotCriminal {} => "the caster is no criminal",
        Condition::Armed {} => "the caster holds a weapon",
        Condition::NoneKept {} => "the caster has no creature from this spell already",
        Condition::OutsideTown {} => "the place is outside a guarded town",
        Condition::Unblocked {} => "there is room to stand at the place",
        Condition::SameMap {} => "the place is on the caster's map",
        Condition::NoGate {} => "no gate stands at either end",
        Condition::ChampionArea {} => "the caster is near a champion's altar",
        Condition::Victims {} => "someone is within its reach",
        Condition::Rune {} => "it is aimed at a rune",
        Condition::Marked {} => "the rune is marked",
        Condition::InPack {} => "the item is in the caster's pack",
        Condition::Conjured {} => "it is aimed at a field or a gate that a spell made",
        Condition::Usable {} => "the item can be used",
        Condition::Container {} => "it is aimed at a container",
        Condition::Locked {} => "the container is locked",
        Condition::Unlocked {} => "the container is not locked",
        Condition::Trapped {} => "the container is trapped",
        Condition::NoMundaneTrap {} => "the container has no trap but a magic one",
        Condition::Corpse {} => "it is aimed at a corpse",
        Condition::NotUndead {} => "the corpse is not that of an undead",
        other => return with_figures(other),
    };
    said.into()
}

fn with_figures(condition: &Condition) -> Text {
    match condition {
        Condition::Without { status, on } => text![role(*on), " is not under ", spaced(status)],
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
        other => name_of(other).into(),
    }
}
