//! Choosing spells as a player would: by system, class, level and school.

use crate::Spell;

/// What a spell must be. An empty list allows anything, and names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpellFilter {
    /// Its system.
    pub system: Option<String>,
    /// The classes, of which it must be on one's list.
    pub classes: Vec<String>,
    /// The levels or circles. With `classes`, the level is the one for that class.
    pub levels: Vec<i32>,
    /// The schools.
    pub schools: Vec<String>,
}

impl SpellFilter {
    /// Whether a spell passes.
    pub fn admits(&self, spell: &Spell) -> bool {
        let among = |wanted: &[String], name: &str| {
            wanted.iter().any(|one| one.trim().to_lowercase() == name.to_lowercase())
        };
        let own_level = spell.level.or(spell.circle.map(i32::from));
        let at_level = |level: Option<i32>| {
            self.levels.is_empty() || level.is_some_and(|level| self.levels.contains(&level))
        };
        let level_for = |class: &str| {
            let mut levels = spell.levels.iter();
            levels.find(|(name, _)| name.eq_ignore_ascii_case(class)).map(|(_, level)| *level)
        };
        let classes = spell.classes.iter().chain(spell.levels.keys());
        let mut classes = classes.filter(|class| among(&self.classes, class));
        let in_class_at_level = if self.classes.is_empty() {
            at_level(own_level)
        } else {
            classes.any(|class| at_level(level_for(class).or(own_level)))
        };
        in_class_at_level
            && self.system.as_ref().is_none_or(|system| spell.system == system.as_str())
            && (self.schools.is_empty()
                || spell.school.as_ref().is_some_and(|school| among(&self.schools, school)))
    }
}
