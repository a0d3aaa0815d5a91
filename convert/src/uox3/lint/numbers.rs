//! Which parts of a line the server reads as numbers, and how.

use super::Subject;
use crate::uox3::dfn::{BlockKind, BodyTag, Entry, Integer, ListLine, Shape, SpellTag, Tag, Width};
use spellwright_schema::{Diagnostic, Rule, Skill};

/// How the server reads some text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// One number; 0 if there is none.
    One,
    /// One number in decimal.
    Decimal,
    /// One number; the server stops if there is none.
    Needed,
    Range,
    Pair,
    /// Numbers between single spaces, as many as one of these counts; any number if none is given.
    Words(&'static [usize]),
    /// This many bytes in hex without `0x`.
    HexBytes(usize),
    /// This many numbers between commas.
    Commas(usize),
    Fraction,
}

/// Text that the server reads as numbers.
pub(super) struct Field<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) entry: &'a Entry<'a>,
    pub(super) text: &'a str,
    pub(super) form: Form,
    pub(super) width: Width,
}

impl<'a> Field<'a> {
    /// Its words as the server splits them, those that it never reads included.
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let separator = if matches!(self.form, Form::Commas(_)) { ',' } else { ' ' };
        let keeps_empty = matches!(self.form, Form::Words(_) | Form::Commas(_));
        let words = self.text.split(separator).map(str::trim_ascii);
        words.filter(move |word| keeps_empty || !word.is_empty())
    }

    /// How many of its words the server reads.
    pub(super) fn most(&self) -> usize {
        match self.form {
            Form::One | Form::Decimal | Form::Needed | Form::Fraction => 1,
            Form::Range | Form::Pair => 2,
            Form::Words(counts) => counts.last().copied().unwrap_or(usize::MAX),
            Form::HexBytes(count) | Form::Commas(count) => count,
        }
    }

    pub(super) fn integer(&self, word: &'a str) -> Option<Integer<'a>> {
        let octal = self.subject.library.conventions.reads_octal() && self.form != Form::Decimal;
        Integer::read(word, octal)
    }

    /// The whole numbers that the server reads, each with its word.
    pub(super) fn values(&self) -> impl Iterator<Item = (&'a str, i64)> {
        let is_whole = !matches!(self.form, Form::Fraction | Form::HexBytes(_));
        let words = self.words().take(if is_whole { self.most() } else { 0 });
        words.filter_map(|word| Some((word, self.integer(word)?.value)))
    }

    /// Its tag, if it is the value of one on an NPC or an item.
    pub(super) fn tag(&self) -> Option<Tag> {
        self.entry.tag.filter(|_| self.subject.is_template())
    }

    /// A finding that quotes the line.
    pub(super) fn report(&self, rule: &'static Rule, at: &str, fault: &str) -> Diagnostic {
        self.subject.report(
            rule,
            at,
            format_args!("in `{}`, {fault}", super::excerpt(self.entry.line)),
        )
    }
}

type Reading<'a> = (&'a str, Form, Width);

/// The numeric parts of a line. No line has more than two.
pub(super) fn of<'a>(subject: Subject<'a>, entry: &'a Entry<'a>) -> [Option<Field<'a>>; 2] {
    let readings = match subject.kind() {
        BlockKind::Npc | BlockKind::Item => [of_template(subject, entry), None],
        BlockKind::NpcList | BlockKind::ItemList | BlockKind::LootList => {
            let weight = ListLine::new(entry.line).weight;
            [weight.map(|weight| (weight, Form::One, Width::I32)), amount(entry.line)]
        }
        BlockKind::Carve => [amount(entry.value), None],
        BlockKind::ShopList if entry.tag == Some(Tag::Value) => {
            [Some((entry.value, Form::One, Width::U32)), None]
        }
        BlockKind::FoodList if ListLine::new(entry.line).nested.is_some() => [None, None],
        BlockKind::Hues | BlockKind::FoodList => [Some((entry.line, Form::One, Width::U16)), None],
        BlockKind::Spell => [of_spell(entry), None],
        BlockKind::Creature => of_creature(entry),
        _ => [None, None],
    };
    readings.map(|reading| {
        reading.map(|(text, form, width)| Field { subject, entry, text, form, width })
    })
}

fn amount(text: &str) -> Option<Reading<'_>> {
    Some((ListLine::new(text).amount?, Form::Range, Width::U16))
}

/// The server reads only one number for these two, and then rolls from -1 up to it.
pub(super) fn is_misread_skill(tag: Tag) -> bool {
    matches!(tag, Tag::Skill(Skill::Lockpicking | Skill::ItemIdentification))
}

fn of_template<'a>(subject: Subject<'a>, entry: &Entry<'a>) -> Option<Reading<'a>> {
    let tag = entry.tag.filter(|_| !entry.value.is_empty())?;
    let on_item = subject.kind() == BlockKind::Item;
    let form = match tag {
        Tag::Loot | Tag::PackItem => return amount(entry.value),
        Tag::CustomInt => {
            let form = if on_item { Form::One } else { Form::Decimal };
            return Some((entry.value.split_once(' ')?.1.trim_ascii(), form, Width::I32));
        }
        Tag::Priv if on_item => return Some((entry.value, Form::One, Width::U8)),
        Tag::Str | Tag::Int if on_item => Form::One,
        Tag::Dir if on_item => Form::Needed,
        Tag::Id if !subject.library.conventions.has_random_id() => Form::One,
        Tag::Id => Form::Words(&[]),
        Tag::ElementResist | Tag::ResistBonus => Form::Words(&[4]),
        Tag::Spells => Form::Words(&[3]),
        Tag::Ammo => Form::Words(&[1, 2]),
        Tag::AmmoFx => Form::Words(&[1, 2, 3]),
        Tag::AddMenuItem => Form::Commas(5),
        _ if is_misread_skill(tag) => Form::One,
        _ => match tag.shape() {
            Shape::Number => Form::One,
            Shape::Range => Form::Range,
            Shape::Pair => Form::Pair,
            Shape::Words => Form::Words(&[1, 4]),
            Shape::Fraction => Form::Fraction,
            Shape::Text | Shape::Bare => return None,
        },
    };
    Some((entry.value, form, tag.width()))
}

fn of_spell<'a>(entry: &Entry<'a>) -> Option<Reading<'a>> {
    use SpellTag::*;
    let (form, width) = match SpellTag::named(entry.key)? {
        Name | Mantra | Prompt => return None,
        Delay | DamageDelay | RecoveryDelay => (Form::Fraction, Width::I32),
        StatFx => (Form::HexBytes(4), Width::U8),
        MoveFx => (Form::HexBytes(5), Width::U8),
        Flags | SoundFx if entry.value.contains(' ') => (Form::HexBytes(2), Width::U8),
        Flags | SoundFx | Action | Enable => (Form::Needed, Width::U16),
        Mana | Stamina | Health | BaseDamage => (Form::Needed, Width::I16),
        LoSkill | HiSkill | ScrollLo | ScrollHi => (Form::Needed, Width::I16),
        Tithing => (Form::Needed, Width::I32),
        // The circle and the counts of reagents.
        _ => (Form::Needed, Width::U8),
    };
    Some((entry.value, form, width))
}

fn of_creature<'a>(entry: &Entry<'a>) -> [Option<Reading<'a>>; 2] {
    use BodyTag::*;
    match BodyTag::named(entry.key) {
        None | Some(Movement | Animal | Human | Flies | AntiBlink) => [None, None],
        Some(Attack1 | Attack2 | Attack3 | CastArea | CastTarget | Cast3) => {
            let mut parts = entry.value.splitn(2, ',').map(str::trim_ascii);
            [Width::U16, Width::U8].map(|width| Some((parts.next()?, Form::One, width)))
        }
        Some(_) => [Some((entry.value, Form::One, Width::U16)), None],
    }
}
