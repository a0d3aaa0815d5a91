//! What a half-typed line may go on with.

use super::paths::GLOBAL;
use super::spawn::{ITEM_KINDS, MOBILE_KINDS};
use super::{Arena, Line};

impl Arena<'_> {
    /// The words that could stand in place of the last one of a line, in order.
    pub fn completions(&self, typed: &str) -> Vec<String> {
        let (before, partial) = typed.rsplit_once(' ').unwrap_or(("", typed));
        let partial = partial.to_lowercase();
        let line = Line::parse(before).ok().flatten().filter(|line| !line.verb.is_empty());
        let mut words = match line {
            Some(line) => self.after(&line, &partial),
            None => {
                let actors =
                    self.ground.actors().map(|(mobile, _)| format!("{}:", self.name(mobile)));
                self.verbs().map(|verb| verb.name().to_owned()).chain(actors).collect()
            }
        };
        words.retain(|word| word.starts_with(&partial));
        words.sort_unstable();
        words.dedup();
        words
    }

    fn after(&self, line: &Line, partial: &str) -> Vec<String> {
        fn owned<'w>(words: impl IntoIterator<Item = &'w str>) -> Vec<String> {
            words.into_iter().map(str::to_owned).collect()
        }
        let (venue, pack) = (self.venue, self.venue.pack);
        let usage =
            self.verbs().find(|verb| verb.name() == line.verb).map_or("", |verb| verb.usage);
        let takes_spell = usage.split(' ').nth(1).is_some_and(|word| word.contains("SPELL"));
        let last = line.words.last().map_or("", String::as_str);
        match (line.verb.as_str(), line.words.len()) {
            _ if last == "with" || takes_spell && last.is_empty() => {
                let castable = pack.spells.iter().filter(|spell| venue.can_cast(spell));
                let name = |spell: &spellwright_schema::Spell| match venue.book.find(&spell.key) {
                    Some(_) => vec![spell.key.to_string()],
                    None => vec![spell.key.to_string(), format!("{}:{}", spell.system, spell.key)],
                };
                castable.flat_map(name).collect()
            }
            ("cast" | "begin", 1) => owned(["at", "from", "choose"]),
            ("cast" | "begin", _) if last == "from" => owned(self.ground.names().chain(["scroll"])),
            ("cast" | "begin", _) if last == "choose" => {
                let spell = line.words.first().and_then(|name| venue.find_castable(name).ok());
                owned(spell.iter().flat_map(|it| it.choices()).map(|option| option.name.as_str()))
            }
            ("choose", _) => {
                owned(self.ground.actors().flat_map(|(_, it)| &it.question).map(|it| it.as_str()))
            }
            ("spawn", 0 | 1) => {
                owned(pack.mobiles.iter().map(|it| it.id.as_str()).chain(MOBILE_KINDS))
            }
            ("place", 0 | 1) => owned(ITEM_KINDS.map(|(name, _)| name)),
            ("help", _) => owned(self.verbs().map(|verb| verb.name())),
            ("set" | "get", _) => self.paths(partial),
            _ => owned(self.ground.names()),
        }
    }

    fn paths(&self, partial: &str) -> Vec<String> {
        let owner =
            partial.split_once('.').and_then(|(name, _)| Some((name, self.ground.id_of(name)?)));
        match owner {
            Some((name, id)) => {
                self.keys_of(id).iter().map(|key| format!("{name}.{key}")).collect()
            }
            None => self
                .ground
                .names()
                .map(|name| format!("{name}."))
                .chain(GLOBAL.map(Into::into))
                .collect(),
        }
    }
}
