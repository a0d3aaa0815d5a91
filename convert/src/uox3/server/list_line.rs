//! The lines of weighted lists, and the targets of a GET.

use super::Conventions;

/// The names that a GET picks from. A doubled space gives an empty one.
pub(crate) fn get_targets<'a>(
    conventions: &Conventions,
    value: &'a str,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let most = if conventions.has_random_get() { usize::MAX } else { 1 };
    value.splitn(most, ' ').map(str::trim_ascii)
}

/// `[weight|][LIST=]name[,amount]`, split but not interpreted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ListLine<'a> {
    pub(crate) weight: Option<&'a str>,
    pub(crate) nested: Option<Nested>,
    pub(crate) name: &'a str,
    pub(crate) amount: Option<&'a str>,
}

/// The kind of list that a line names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nested {
    Items,
    Loot,
    Npcs,
    Foods,
}

impl Nested {
    const ALL: [Self; 4] = [Self::Items, Self::Loot, Self::Npcs, Self::Foods];

    /// The word before its `=`, which is also the first word of the list's header.
    pub(crate) const fn keyword(self) -> &'static str {
        match self {
            Self::Items => "ITEMLIST",
            Self::Loot => "LOOTLIST",
            Self::Npcs => "NPCLIST",
            Self::Foods => "FOODLIST",
        }
    }
}

impl<'a> ListLine<'a> {
    /// Splits a whole line of a list.
    pub(crate) fn new(line: &'a str) -> Self {
        let (weight, rest) =
            line.split_once('|').map_or((None, line), |(weight, rest)| (Some(weight.trim()), rest));
        let nested = rest.split_once('=').and_then(|(word, rest)| {
            let named = |nested: &Nested| nested.keyword().eq_ignore_ascii_case(word.trim());
            Some((Nested::ALL.into_iter().find(named)?, rest))
        });
        let rest = nested.map_or(rest, |(_, rest)| rest);
        let (name, amount) =
            rest.split_once(',').map_or((rest, None), |(name, amount)| (name, Some(amount.trim())));
        Self { weight, nested: nested.map(|(nested, _)| nested), name: name.trim(), amount }
    }

    /// Whether it stands for nothing on purpose.
    pub(crate) fn is_blank(&self) -> bool {
        self.nested.is_none() && self.name == "blank"
    }
}
