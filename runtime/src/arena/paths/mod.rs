//! Reading and changing the arena by dotted paths, such as `target.hits`.

mod item;
mod mobile;

use std::fmt::Display;

use serde::Serialize;
use spellwright_schema::Seconds;

use super::line::{flag, whole};
use super::{Arena, ArenaError, Done};
use crate::{Command, ItemId, MobileId, Point};

/// The paths that start with no mobile or item.
pub(super) const GLOBAL: [&str; 9] = [
    "time",
    "outcome",
    "refusal",
    "cliloc",
    "count.",
    "arena.fights",
    "arena.regeneration",
    "arena.region",
    "arena.place",
];

/// What a path gives for a value that is not there.
const NONE: &str = "none";

/// A place, as `x,y` on a map or as `x,y,map`.
pub(super) fn point(text: &str, map: u8) -> Done<Point> {
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    let (x, y, map) = match parts[..] {
        [x, y] => (x, y, map),
        [x, y, map] => (x, y, whole(map)?),
        _ => return Err(ArenaError::new(format!("`{text}` is not a place such as 3,-2"))),
    };
    Ok(Point { map, ..Point::new(whole(x)?, whole(y)?) })
}

/// A place as [`point`] reads it.
pub(super) fn place_text(at: Point) -> String {
    match at.map {
        0 => format!("{},{}", at.x, at.y),
        map => format!("{},{},{map}", at.x, at.y),
    }
}

/// The word that stands for a value in JSON.
pub(super) fn word_for(value: impl Serialize) -> String {
    let json = serde_json::to_value(value).unwrap_or_default();
    json.as_str().unwrap_or_default().to_owned()
}

fn or_none(value: Option<impl Display>) -> String {
    value.map_or_else(|| NONE.to_owned(), |value| value.to_string())
}

/// `None` for the word `none`, and otherwise what `read` makes of the text.
pub(super) fn unless_none<T>(text: &str, read: impl FnOnce(&str) -> Done<T>) -> Done<Option<T>> {
    (!text.eq_ignore_ascii_case(NONE)).then(|| read(text)).transpose()
}

impl Arena<'_> {
    /// The value at a path, as text.
    pub fn get(&self, path: &str) -> Result<String, ArenaError> {
        let path = path.trim().to_lowercase();
        Ok(match path.split_once('.').unwrap_or((&path, "")) {
            ("time", "") => Seconds::from_millis(self.now()).to_string(),
            ("outcome", "") => or_none(self.last.outcome.map(|outcome| outcome.name())),
            ("refusal", "") => or_none(self.last.refusal.map(word_for)),
            ("cliloc", "") => or_none(self.last.cliloc),
            ("arena", "fights") => self.ground.fights.to_string(),
            ("arena", "regeneration") => self.ground.regeneration.to_string(),
            ("arena", "region") => or_none(self.region_at(Point::default()).map(|it| &it.id)),
            ("arena", "place") => or_none(self.origin().map(place_text)),
            ("count", template) => self.count(template)?.to_string(),
            ("arena", _) | (_, "") => return Err(self.unknown_path(&path)),
            ("summon" | "created", "exists") => {
                let newest = self.ground.id_of(path.trim_end_matches(".exists"));
                newest.is_some_and(|id| self.ground.exists(id)).to_string()
            }
            (name, key) => match self.named(name)? {
                id if key == "exists" => self.ground.exists(id).to_string(),
                id if self.ground.thing(ItemId(id)).is_some() => self.get_item(ItemId(id), key)?,
                id => self.get_mobile(MobileId(id), key)?,
            },
        })
    }

    /// Changes the value at a path.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), ArenaError> {
        let (path, value) = (path.trim().to_lowercase(), value.trim());
        match path.split_once('.').unwrap_or((&path, "")) {
            ("arena", "fights") => self.ground.fights = flag(value)?,
            ("arena", "regeneration") => self.set_regeneration(flag(value)?),
            ("arena", "region") => self.stand_in_region(value)?,
            ("arena", "place") => self.stand_at_place(value)?,
            ("time" | "outcome" | "refusal" | "cliloc", "") | ("count", _) => {
                return Err(read_only(&path));
            }
            ("arena", _) | (_, "") => return Err(self.unknown_path(&path)),
            (name, key) => self.set_key(self.named(name)?, key, value)?,
        }
        Ok(())
    }

    /// Changes a key of a mobile or an item.
    pub(super) fn set_key(&mut self, id: u32, key: &str, value: &str) -> Done {
        match self.ground.thing(ItemId(id)) {
            Some(_) => self.set_item(ItemId(id), key, value),
            None => self.set_mobile(MobileId(id), key, value),
        }
    }

    pub(super) fn set_regeneration(&mut self, on: bool) {
        self.ground.regeneration = on;
        let everyone: Vec<MobileId> = self.ground.actors().map(|(mobile, _)| mobile).collect();
        for mobile in everyone {
            if on {
                self.resume_regeneration(mobile);
            } else if self.is_alive(mobile) {
                self.order(Command::Regenerate { mobile, on });
            }
        }
    }

    /// How many living mobiles, or items on the ground, are of a template.
    fn count(&self, template: &str) -> Done<usize> {
        if let Ok(Some(mobile)) = self.venue.mobile_template(template) {
            let living = self.ground.actors().filter(|(_, actor)| !actor.flags.dead);
            return Ok(living
                .filter(|(_, it)| it.traits.template.as_ref() == Some(&mobile.id))
                .count());
        }
        let wanted = self.make_thing(template, Point::default())?.template;
        let lying = self.ground.things().filter(|(_, thing)| thing.holder.is_none());
        Ok(lying.filter(|(_, thing)| thing.template == wanted).count())
    }

    fn unknown_path(&self, path: &str) -> ArenaError {
        let of_caster = format!("caster.{path}");
        match !path.is_empty() && !path.contains('.') && self.get(&of_caster).is_ok() {
            true => ArenaError::new(format!("`{path}` needs an owner, as in `{of_caster}`")),
            false => ArenaError::unknown("path", path, GLOBAL),
        }
    }

    /// The keys below a mobile or an item.
    pub(super) fn keys_of(&self, id: u32) -> Vec<String> {
        match self.ground.thing(ItemId(id)) {
            Some(thing) => item::keys(thing.sort).map(str::to_owned).collect(),
            None => self.mobile_keys(),
        }
    }

    fn unknown_key(&self, id: u32, key: &str) -> ArenaError {
        let keys = self.keys_of(id);
        let what = format!("value of {} called", self.ground.name_of(id));
        ArenaError::unknown(&what, key, keys.iter().map(String::as_str))
    }
}

fn read_only(path: &str) -> ArenaError {
    ArenaError::new(format!("`{path}` can be read, but not set"))
}
