//! How each type of field is read from a value and written as one.

use std::collections::BTreeMap;

use spellwright_schema::{
    Ai, Animation, Carve, Direction, FoodList, Graphic, Guild, Hue, HueList, Id, Item, Layer, Loot,
    Movable, Movement, NameList, Need, Notoriety, Number, Pick, Range, Seconds, Shop, Sound, Stack,
    Stored, TagValue, Visibility, Wander,
};

use super::{Context, Given, Line};
use crate::uox3::dfn::{BlockKind, Integer, ListLine, Tag, Width};

pub(in crate::uox3) trait Codec: Sized {
    /// `None` means that the line has no effect.
    fn read(given: &mut Given<'_>) -> Option<Self>;

    /// `None` means that UOX3 cannot say it.
    fn write(&self, context: Context<'_>) -> Option<String>;
}

macro_rules! codecs {
    ($($($type:ty),+: |$given:ident| $read:expr, |$it:ident| $write:expr;)*) => {$($(
        impl Codec for $type {
            fn read($given: &mut Given<'_>) -> Option<Self> {
                $read
            }

            fn write(&self, _: Context<'_>) -> Option<String> {
                let $it = self;
                $write.into()
            }
        }
    )+)*};
}

const DIRECTIONS: [&str; 9] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW", "RND"];

codecs! {
    u8, i8, u16, i16, u32, i32: |given| given.number().try_into().ok(), |it| it.to_string();
    Ai, Wander, Guild, Layer, Movable, Visibility:
        |given| given.number().try_into().ok().map(Self), |it| it.0.to_string();
    Hue, Graphic, Sound:
        |given| given.number().try_into().ok().map(Self), |it| format!("0x{:04x}", it.0);
    Range<Hue>: |given| Hue::read(given).map(Range::fixed), |it| format!("0x{:04x}", it.low.0);
    Range: |given| given.range(), |it| ends(it.low, it.high);
    String: |given| Some(given.text.into()), |it| it.clone();
    Seconds: |given| Self::from_number(given.fraction()?), |it| decimal(it.to_number());
    bool: |given| {
        let number = given.number();
        given.lossy_if(!matches!(number, 0 | 1));
        Some(number > 0)
    }, |it| u8::from(*it).to_string();
    Direction: |given| {
        let named = DIRECTIONS.iter().position(|name| name.eq_ignore_ascii_case(given.text));
        named?.try_into().ok().map(Self)
    }, |it| DIRECTIONS.get(usize::from(it.0)).map(|name| (*name).to_owned());
    Notoriety: |given| match given.text.to_ascii_uppercase().as_str() {
        "INNOCENT" => Some(Self::Innocent),
        "NEUTRAL" => Some(Self::Attackable),
        "EVIL" => Some(Self::Murderer),
        _ => None,
    }, |it| match it {
        Self::Innocent | Self::Ally | Self::Invulnerable => "INNOCENT",
        Self::Murderer | Self::Enemy => "EVIL",
        _ => "NEUTRAL",
    }.to_owned();
    Movement: |given| Some(match given.text.to_ascii_uppercase().as_str() {
        "WATER" => Self::Water,
        "BOTH" => Self::Both,
        word => {
            given.lossy_if(word != "LAND");
            Self::Land
        }
    }), |it| format!("{it:?}").to_uppercase();
    Need: |given| {
        let ([every, chance], mut need) = (given.pair(), Self::default());
        (need.every, need.wild_chance) = (every.try_into().ok()?, chance.try_into().ok()?);
        Some(need)
    }, |it| format!("{} {}", it.every, it.wild_chance);
    Animation: |given| {
        let (action, frames) = given.text.split_once(',').map_or((given.text, None), |(a, b)| (a, Some(b)));
        let mut animation = Self::default();
        animation.action = given.integer(action.trim(), Width::U16)?.try_into().ok()?;
        animation.frames = frames.and_then(|it| given.integer(it.trim(), Width::U8)?.try_into().ok());
        Some(animation)
    }, |it| {
        let frames = it.frames.map(|frames| format!(",{frames}"));
        format!("0x{:02x}{}", it.action, frames.unwrap_or_default())
    };
    Pick<Graphic>: |given| {
        let several = given.context.conventions.has_random_id();
        let numbers = if several { given.words()? } else { vec![given.number()] };
        numbers.into_iter().map(|it| it.try_into().ok().map(Graphic)).collect::<Option<_>>().map(Self)
    }, |it| {
        let words: Vec<_> = it.iter().map(|graphic| format!("0x{:04x}", graphic.0)).collect();
        Some(words.join(" ")).filter(|words| !words.is_empty())
    };
}

/// `a b`, or `a` if they are the same.
pub(super) fn ends<T: std::fmt::Display + PartialEq>(low: T, high: T) -> String {
    if low == high { low.to_string() } else { format!("{low} {high}") }
}

/// With a decimal point always, since that is what tells seconds from tenths.
pub(super) fn decimal(number: Number) -> String {
    number.as_whole().map_or_else(|| number.to_string(), |whole| format!("{whole}.0"))
}

/// A number that the server keeps in `parts` to the unit.
pub(super) fn in_parts(number: Number, parts: i64) -> i64 {
    number.checked_mul(parts.into()).map_or(0, Number::round)
}

/// A type of record that a tag can name.
pub(in crate::uox3) trait Named: Stored {
    fn block_kind(owner: BlockKind) -> BlockKind;
}

macro_rules! named {
    ($($type:ident: $kind:ident)*) => {$(
        impl Named for $type {
            fn block_kind(_: BlockKind) -> BlockKind {
                BlockKind::$kind
            }
        }
    )*};
}

named!(Item: Item Loot: LootList Shop: ShopList HueList: Hues FoodList: FoodList Carve: Carve);

impl Named for NameList {
    fn block_kind(owner: BlockKind) -> BlockKind {
        if owner == BlockKind::Npc { BlockKind::NpcNames } else { BlockKind::ItemNames }
    }
}

impl<T: Named> Codec for Id<T> {
    fn read(given: &mut Given<'_>) -> Option<Self> {
        given.reference(T::block_kind(given.owner))
    }

    fn write(&self, context: Context<'_>) -> Option<String> {
        context.catalog.header(T::KIND, self).map(|(_, name)| name.to_owned())
    }
}

impl<T: Named> Codec for Stack<T> {
    fn read(given: &mut Given<'_>) -> Option<Self> {
        let line = ListLine::new(given.text);
        let amount = |text| Given::of_text(text, Width::U16, given.context).range();
        let id = given.context.catalog.id(T::block_kind(given.owner), line.name)?;
        Some(Self::new(id, line.amount.and_then(amount).unwrap_or(Range::fixed(1))))
    }

    fn write(&self, context: Context<'_>) -> Option<String> {
        let name = self.id.write(context)?;
        let is_one = self.amount == Range::fixed(1);
        Some(if is_one { name } else { format!("{name},{}", self.amount.write(context)?) })
    }
}

/// Runs `CUSTOMINTTAG` or `CUSTOMSTRINGTAG`.
pub(super) fn read_custom(
    tags: &mut BTreeMap<String, TagValue>,
    tag: Tag,
    given: &Given<'_>,
) -> Option<()> {
    let (key, text) = given.text.split_once(' ')?;
    let value = if tag == Tag::CustomString {
        TagValue::Text(text.trim_ascii().into())
    } else {
        let on_item = given.owner == BlockKind::Item;
        let number = Integer::read(text, on_item && given.context.conventions.reads_octal())?;
        TagValue::Whole(if on_item || number.radix == 10 { number.value } else { 0 })
    };
    tags.insert(key.into(), value);
    Some(())
}

pub(super) fn write_custom(tags: &BTreeMap<String, TagValue>, tag: Tag) -> Vec<Line> {
    let is_wanted =
        |value: &TagValue| matches!(value, TagValue::Whole(_)) == (tag == Tag::CustomInt);
    let wanted = tags.iter().filter(|(_, value)| is_wanted(value));
    wanted.map(|(key, value)| (tag.name(), format!("{key} {value}"))).collect()
}

/// Adds a roll to the one so far.
pub(super) fn add(sum: &mut Option<Range>, more: Range) {
    let Range { low, high } = sum.unwrap_or_default();
    *sum = Some(Range::new(low.saturating_add(more.low), high.saturating_add(more.high)));
}

pub(super) fn write_all<T: Codec>(tag: Tag, all: &[T], context: Context<'_>) -> Vec<Line> {
    super::lines(tag.name(), all.iter().filter_map(|one| one.write(context)))
}
