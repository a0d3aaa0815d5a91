//! The names of the statuses that a pack's mobiles can have.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::{Action, Channel, Modified, Stat};
use crate::{Declarations, Pack, Spell, did_you_mean};

/// The statuses that the engine's own effects and commands begin.
const BUILT_IN: [&str; 6] =
    ["poison", "paralysis", "invisibility", "reflection", "meditation", Channel::STATUS];
const STATS: [Stat; 5] =
    [Stat::Strength, Stat::Dexterity, Stat::Intelligence, Stat::Armor, Stat::Light];
/// How the statuses begin that only a host puts on a mobile.
const HOST_PREFIX: &str = "custom.";

/// Every status that something in a pack can begin.
pub struct StatusNames<'a>(BTreeSet<Cow<'a, str>>);

impl<'a> StatusNames<'a> {
    /// Collects them. A script can begin any status, so every text that it assigns counts.
    pub fn of(pack: &'a Pack) -> Self {
        let mut names = BTreeSet::from(BUILT_IN);
        names.extend(STATS.into_iter().flat_map(|stat| [stat.status(true), stat.status(false)]));
        for spell in &pack.spells {
            // An Anarea spell that lasts is a status of its own name.
            names.extend(spell.anarea.as_ref().map(|_| spell.key.as_str()));
            for (_, effect) in spell.all_effects() {
                names.extend(match &effect.action {
                    Action::Status(status) => Some(status.name.as_str()),
                    Action::Disguise(disguise) => Some(disguise.name.as_str()),
                    _ => None,
                });
            }
        }
        for script in &pack.scripts {
            names.extend(assigned_strings(&script.file.text));
        }
        let mut names: BTreeSet<_> = names.into_iter().map(Cow::Borrowed).collect();
        let cooldowns = pack.spells.iter().filter_map(Spell::cooldown_status);
        let declared = Declarations::of(pack);
        let modified = (declared.skills().map(Modified::Skill))
            .chain(declared.elements().map(Modified::Resistance));
        let modifiers = modified.flat_map(|it| [it.status(true), it.status(false)]);
        names.extend(cooldowns.chain(modifiers).map(|name| Cow::Owned(name.into())));
        Self(names)
    }

    /// `None` for a status that can begin, and otherwise advice on mending the name.
    pub fn advice(&self, name: &str) -> Option<String> {
        (!self.0.contains(name) && !name.starts_with(HOST_PREFIX)).then(|| {
            did_you_mean(name, self.0.iter().map(AsRef::as_ref)).unwrap_or_else(|| {
                format!(
                    "begin it with a `status` effect, or call a host's own `{HOST_PREFIX}{name}`"
                )
            })
        })
    }
}

/// The quoted texts that follow an `=` in Lua, since a status's `name` may come through a variable.
fn assigned_strings(lua: &str) -> impl Iterator<Item = &str> {
    lua.split('=').skip(1).filter_map(|value| {
        let quoted = value.trim_start().strip_prefix(['"', '\''])?;
        Some(quoted.split_once(['"', '\''])?.0)
    })
}
