//! How each type of field is read from a value and written as one.

use spellwright_schema::{
    Ai, Animation, Direction, Facet, Graphic, Guild, Hue, Id, Layer, Movable, Movement, Need,
    Notoriety, Number, Pick, Range, Seconds, Sound, Stack, Stored, Visibility, Wander,
};

use super::{Context, TagValue};

/// A type of field that is written as one value.
pub(in crate::uox3) trait Codec: Sized {
    /// `None` means that the line has no effect.
    fn read(value: &mut TagValue<'_>) -> Option<Self>;

    /// `None` means that UOX3 cannot say it.
    fn write(&self, context: Context<'_>) -> Option<String>;
}

macro_rules! codecs {
    ($($($type:ty),+: |$value:ident| $read:expr, |$it:ident| $write:expr;)*) => {$($(
        impl Codec for $type {
            fn read($value: &mut TagValue<'_>) -> Option<Self> {
                $read
            }

            fn write(&self, _: Context<'_>) -> Option<String> {
                let $it = self;
                $write.into()
            }
        }
    )+)*};
}

pub(in crate::uox3) const DIRECTIONS: &[&str] =
    &["N", "NE", "E", "SE", "S", "SW", "W", "NW", "RND"];
pub(in crate::uox3) const FLAGS: &[&str] = &["NEUTRAL", "INNOCENT", "EVIL"];
pub(in crate::uox3) const MOVEMENTS: &[&str] = &["LAND", "WATER", "BOTH"];

codecs! {
    u8, i8, u16, i16, u32, i32: |value| value.number().try_into().ok(), |it| it.to_string();
    Ai, Wander, Guild, Layer, Movable, Visibility, Facet:
        |value| value.number().try_into().ok().map(Self), |it| it.0.to_string();
    Hue, Graphic, Sound:
        |value| value.number().try_into().ok().map(Self), |it| format!("0x{:04x}", it.0);
    Range<Hue>: |value| Hue::read(value).map(Range::fixed), |it| format!("0x{:04x}", it.low.0);
    Range: |value| value.range(), |it| ends(it.low, it.high);
    String: |value| Some(value.text.into()), |it| it.clone();
    Seconds: |value| Self::from_number(value.fraction()?), |it| decimal(it.to_number());
    bool: |value| {
        let number = value.number();
        value.lossy_if(!matches!(number, 0 | 1));
        Some(number > 0)
    }, |it| u8::from(*it).to_string();
    Direction: |value| {
        let named = DIRECTIONS.iter().position(|name| name.eq_ignore_ascii_case(value.text));
        named?.try_into().ok().map(Self)
    }, |it| DIRECTIONS.get(usize::from(it.0)).map(|name| (*name).to_owned());
    Notoriety: |value| match value.text.to_ascii_uppercase().as_str() {
        "INNOCENT" => Some(Self::Innocent),
        "NEUTRAL" => Some(Self::Attackable),
        "EVIL" => Some(Self::Murderer),
        _ => None,
    }, |it| match it {
        Self::Innocent | Self::Ally | Self::Invulnerable => "INNOCENT",
        Self::Murderer | Self::Enemy => "EVIL",
        _ => "NEUTRAL",
    }.to_owned();
    Movement: |value| Some(match value.text.to_ascii_uppercase().as_str() {
        "WATER" => Self::Water,
        "BOTH" => Self::Both,
        word => {
            value.lossy_if(word != "LAND");
            Self::Land
        }
    }), |it| format!("{it:?}").to_uppercase();
    Need: |value| {
        let ([every, chance], mut need) = (value.pair(), Self::default());
        (need.every, need.wild_chance) = (every.try_into().ok()?, chance.try_into().ok()?);
        Some(need)
    }, |it| format!("{} {}", it.every, it.wild_chance);
    Animation: |value| {
        let (mut action, mut frames) = (value.part(0)?, value.part(1));
        let mut animation = Self::default();
        animation.action = action.number_if_any()?.try_into().ok()?;
        animation.frames = frames.as_mut().and_then(|it| it.number_if_any()?.try_into().ok());
        value.lossy_if(action.is_lossy() || frames.is_some_and(|it| it.is_lossy()));
        Some(animation)
    }, |it| {
        let frames = it.frames.map(|frames| format!(",{frames}"));
        format!("0x{:02x}{}", it.action, frames.unwrap_or_default())
    };
    Pick<Graphic>: |value| {
        let several = value.context.conventions.has_random_id();
        let numbers = if several { value.numbers()? } else { vec![value.number()] };
        numbers.into_iter().map(|it| it.try_into().ok().map(Graphic)).collect::<Option<_>>().map(Self)
    }, |it| {
        let words: Vec<_> = it.iter().map(|graphic| format!("0x{:04x}", graphic.0)).collect();
        Some(words.join(" ")).filter(|words| !words.is_empty())
    };
}

/// `a b`, or `a` if they are the same.
pub(in crate::uox3) fn ends<T: std::fmt::Display + PartialEq>(low: T, high: T) -> String {
    if low == high { low.to_string() } else { format!("{low} {high}") }
}

/// With a decimal point always, since that is what tells seconds from tenths.
pub(in crate::uox3) fn decimal(number: Number) -> String {
    number.as_whole().map_or_else(|| number.to_string(), |whole| format!("{whole}.0"))
}

/// A time for a tag that has no fractions.
pub(in crate::uox3) fn whole_seconds(time: Seconds) -> String {
    time.to_number().round().to_string()
}

/// A number that the server keeps in `parts` to the unit.
pub(in crate::uox3) fn in_parts(number: Number, parts: i64) -> i64 {
    number.checked_mul(parts.into()).map_or(0, Number::round)
}

/// A number of tenths in whole units.
pub(in crate::uox3) fn tenths(value: i64) -> Number {
    Number::ratio(value, 10).unwrap_or_default()
}

impl<T: Stored> Codec for Id<T> {
    fn read(value: &mut TagValue<'_>) -> Option<Self> {
        value.reference()
    }

    fn write(&self, context: Context<'_>) -> Option<String> {
        context.catalog.header(T::KIND, self).map(|(_, name)| name.to_owned())
    }
}

impl<T: Stored> Codec for Stack<T> {
    fn read(value: &mut TagValue<'_>) -> Option<Self> {
        let amount = value.part(1).and_then(|mut amount| amount.range());
        Some(Self::new(value.part(0)?.reference()?, amount.unwrap_or(Range::fixed(1))))
    }

    fn write(&self, context: Context<'_>) -> Option<String> {
        let name = self.id.write(context)?;
        let is_one = self.amount == Range::fixed(1);
        Some(if is_one { name } else { format!("{name},{}", self.amount.write(context)?) })
    }
}
