//! The keys of `uox.ini` that change casting. A key that is absent keeps its stock value.

use std::cell::RefCell;

use spellwright_schema::{Action, Condition, Formula, Hands, Number, Rules, Spell, UoRules};

use crate::report::Importance;
use crate::uox3::server::{ERAS, Integer, settings};
use crate::{Era, Reading};

struct Ini<'a> {
    lines: Vec<(&'a str, &'a str)>,
    /// The report's rows for the settings that the pack does not follow: key, value and why.
    unfollowed: RefCell<Vec<[String; 3]>>,
}

impl Ini<'_> {
    fn text(&self, key: &str) -> Option<&str> {
        self.lines.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| *value)
    }

    fn note(&self, key: &str, why: &str) {
        let value = self.text(key).unwrap_or_default();
        self.unfollowed.borrow_mut().push([key, value, why].map(String::from));
    }

    fn read<T>(&self, key: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = parse(self.text(key)?);
        if value.is_none() {
            self.note(key, "It is no number that fits, so the stock value stands.");
        }
        value
    }

    /// Read as the server reads any integer: in C's bases, up to the first bad character.
    fn whole<T: TryFrom<u32>>(&self, key: &str) -> Option<T> {
        self.read(key, |text| u32::try_from(Integer::read(text, true)?.value).ok()?.try_into().ok())
    }

    fn number(&self, key: &str) -> Option<Number> {
        self.whole::<i64>(key).map(Number::from)
    }

    /// A decimal above 0, up to the first bad character.
    fn fraction(&self, key: &str) -> Option<Number> {
        self.read(key, |text| {
            let digits = text.split(|it: char| !it.is_ascii_digit() && it != '.').next()?;
            format!("0{digits}").parse().ok().filter(|number| *number > Number::ZERO)
        })
    }

    fn switch(&self, key: &str) -> Option<bool> {
        self.whole(key).map(|value: i64| value != 0)
    }
}

/// Changes the pack's `uo` system and spells as the text of a `uox.ini` says.
pub(super) fn apply(reading: &mut Reading, text: &str, era: Era) {
    let ini = Ini {
        lines: text.split('\r').flat_map(settings).collect(),
        unfollowed: RefCell::default(),
    };
    let slots = ini.whole::<u8>("MAXCONTROLSLOTS");
    // With no control slots, the server counts heads.
    let most_followers = (slots == Some(0)).then(|| ini.whole("MAXFOLLOWERS"));
    for system in &mut reading.pack.systems {
        let Rules::Uo(rules) = &mut system.rules else { continue };
        casting(&ini, rules);
        regeneration(&ini, rules, era);
        rules.follower_slots = most_followers.unwrap_or(slots).unwrap_or(rules.follower_slots);
    }
    spells(&ini, &mut reading.pack.spells, most_followers.is_some());
    for key in ["TRAVELSPELLSFROMBOATKEYS", "MARKRUNESINMULTIS"] {
        if ini.switch(key) == Some(false) {
            ini.note(key, "The engine knows no boats or houses; its host must refuse such casts.");
        }
    }
    let (title, columns) =
        ("Settings that casting does not follow", ["Key in uox.ini", "Value", "Why"]);
    reading.report.table(Importance::ManualWork, title, "", columns, ini.unfollowed.into_inner());
}

fn casting(ini: &Ini<'_>, rules: &mut UoRules) {
    rules.range = ini.whole("SPELLMAXRANGE").unwrap_or(rules.range);
    rules.casting.scroll.book_window = ini.switch("CUTSCROLLREQUIREMENTS") == Some(false);
    rules.stats_aid_checks = ini.switch("STATSAFFECTSKILLCHECKS") == Some(true);
    rules.items_interrupt = ini.switch("ITEMSINTERRUPTCASTING") != Some(false);
    if ini.switch("AUTOUNEQUIPPEDCASTING") == Some(true) {
        rules.hands = Hands::Emptied;
    }
    if ini.switch("CASTSPELLSWHILEMOVING") == Some(true) {
        for casting in rules.script_casting.iter_mut().chain([&mut rules.casting]) {
            (casting.book.freezes, casting.creature.freezes) = (false, false);
        }
    }
    let speed = ini.fraction("NPCSPELLCASTSPEED");
    if let Some(speed) = speed.filter(|&speed| speed != Number::ONE)
        && let Ok(pause) = format!("round(({}) / ({speed}))", rules.creatures.pause).parse()
    {
        rules.creatures.pause = pause;
    }
}

fn regeneration(ini: &Ini<'_>, rules: &mut UoRules, era: Era) {
    let mana = &mut rules.regeneration;
    mana.mana_timer = ini.number("MANAREGENTIMER").unwrap_or(mana.mana_timer);
    mana.mana_bonus_cap = ini.number("MANAREGENCAP").unwrap_or(mana.mana_bonus_cap);
    mana.armor_slows_mana = ini.switch("ARMORAFFECTMANAREGEN") != Some(false);
    match ini.whole::<u8>("MANAREGENMODE") {
        None | Some(1) => {}
        Some(0) => mana.mana_gain = Number::ZERO.into(),
        Some(_) => {
            ini.note("MANAREGENMODE", "Only modes 0 and 1 are known; mana comes back as in mode 1.")
        }
    }
    // Any word but an era's name, such as the stock `core`, means the shard's own era.
    let own = ini
        .text("ARMORCALCULATION")
        .and_then(|name| ERAS.iter().find(|row| row.1.eq_ignore_ascii_case(name)));
    if own.map_or(era, |row| row.0) >= Era::Aos {
        rules.hit_locations.iter_mut().for_each(|location| location.armor_divisor = Number::ONE);
    }
}

fn spells(ini: &Ini<'_>, spells: &mut [Spell], counts_heads: bool) {
    let timers = ["INVISIBILITYTIMER", "POLYDURATION", "GATETIMER"];
    let [invisibility, polymorph, gate] = timers.map(|key| ini.number(key).map(Formula::from));
    let lifted = [
        ("TRAVELSPELLSWHILEOVERWEIGHT", Condition::Unburdened {}),
        ("TRAVELSPELLSWHILEAGGRESSOR", Condition::NotCriminal {}),
        ("TRAVELSPELLSBETWEENWORLDS", Condition::SameMap {}),
    ];
    let lifted: Vec<Condition> = lifted
        .into_iter()
        .filter(|(key, _)| ini.switch(key) == Some(true))
        .map(|it| it.1)
        .collect();
    for spell in spells {
        spell.requires.retain(|requirement| !lifted.contains(&requirement.condition));
        for effect in &mut spell.effects {
            let (lasts, setting) = match &mut effect.action {
                Action::Hide { lasts } => (lasts, &invisibility),
                Action::Gate { lasts, .. } => (lasts, &gate),
                Action::Disguise(disguise) if disguise.name == "polymorph" => {
                    (&mut disguise.lasts, &polymorph)
                }
                Action::Summon(summon) if counts_heads && summon.needs_room => {
                    summon.slots = Some(1);
                    continue;
                }
                _ => continue,
            };
            setting.iter().for_each(|seconds| lasts.clone_from(seconds));
        }
    }
}
