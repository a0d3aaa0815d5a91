//! Moongate's ways of writing dice, ranges, hues, points and areas.

use spellwright_schema::{Formula, Hue, Number, Point, Range, Rectangle};
use toml::de::DeValue;

/// A number or a text, as text. A bare float is cut to its whole part, as Moongate cuts it.
pub(super) fn text_of(value: &DeValue<'_>) -> Result<String, String> {
    let text = match value {
        DeValue::String(text) => Some(text.trim().to_owned()),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).ok().map(|it| it.to_string())
        }
        DeValue::Float(number) => {
            number.as_str().parse::<f64>().ok().map(|it| it.trunc().to_string())
        }
        _ => None,
    };
    text.ok_or_else(|| "expected a number, or text in quotes".into())
}

/// What a dice expression can give.
#[derive(Debug, PartialEq)]
pub(super) struct Dice {
    pub(super) reach: Range,
    /// Its text, unless each value in its reach is as likely as the next.
    pub(super) uneven: Option<String>,
    /// The range that a subtraction such as `96-120` was surely meant as.
    pub(super) meant: Option<Range>,
}

pub(super) fn dice(text: &str) -> Result<Dice, String> {
    let bare = text.to_lowercase().replace(' ', "");
    let formula = Some(&bare)
        .filter(|bare| bare.chars().all(|it| it.is_ascii_digit() || "dk+-*/()".contains(it)))
        .and_then(|bare| bare.parse::<Formula>().ok());
    let whole = |end: Number| i32::try_from(end.floor()).ok();
    let reach = formula.and_then(|formula| formula.bounds(|_| None));
    let reach = reach.and_then(|reach| Some(Range::new(whole(reach.low)?, whole(reach.high)?)));
    let reach = reach.ok_or_else(|| format!("`{text}` is not dice, such as \"1d25+95\""))?;
    let is_one_die =
        |term: &str| term.trim_start_matches('1').starts_with('d') && !term.starts_with("11");
    let mut rolls =
        bare.split(['+', '-']).filter(|term| term.parse::<u32>().is_err() && !term.is_empty());
    let is_even =
        rolls.next().is_none_or(is_one_die) && rolls.next().is_none() && !bare.contains(['*', '/']);
    Ok(Dice {
        reach,
        uneven: (!is_even && reach.low != reach.high).then(|| text.to_owned()),
        meant: range(&bare).ok().filter(|meant| meant.low < meant.high),
    })
}

fn ends<T: PartialOrd + Copy>(
    text: &str,
    between: char,
    end: fn(&str) -> Option<T>,
) -> Option<Range<T>> {
    let (low, high) = text.split_once(between).unwrap_or((text, text));
    Some(Range::new(end(low.trim())?, end(high.trim())?)).filter(|range| range.low <= range.high)
}

pub(super) fn range(text: &str) -> Result<Range, String> {
    ends(text, '-', |end| end.parse().ok())
        .ok_or_else(|| format!("`{text}` is not a number or a rising range, such as \"5-10\""))
}

pub(super) fn hue(text: &str) -> Result<Range<Hue>, String> {
    let called = text.strip_prefix("hue(").and_then(|rest| rest.strip_suffix(')'));
    ends(called.unwrap_or(text), if called.is_some() { ':' } else { '-' }, |end| end.parse().ok())
        .ok_or_else(|| format!("`{text}` is not a hue from 0 to 0xFFFF, or a rising range of them"))
}

/// The dice for an even roll over a range that has more than one value.
pub(super) fn even_dice(range: Range) -> String {
    let [low, high] = [range.low, range.high].map(i64::from);
    match (high - low + 1, low - 1) {
        (sides, 0) => format!("1d{sides}"),
        (sides, offset) => format!("1d{sides}{offset:+}"),
    }
}

fn tuple<const N: usize>(text: &str) -> Option<[i32; N]> {
    let inner = text.trim().strip_prefix('(')?.strip_suffix(')')?;
    let numbers: Option<Vec<i32>> = inner.split(',').map(|it| it.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

pub(super) fn point(text: &str) -> Result<Point, String> {
    let point = tuple(text).map(Point::from);
    point.ok_or_else(|| format!("`{text}` is not a point, such as \"(1495, 1629, 10)\""))
}

/// A region's area as written, with upper ends that lie outside it.
pub(super) fn bounds(text: &str) -> Result<Rectangle, String> {
    let corners = || {
        let (from, to) = text.split_once("..")?;
        let ([x1, y1], [x2, y2]) = (tuple(from)?, tuple(to)?);
        Some([x1, y1, x2, y2])
    };
    let corner_and_size = || {
        let (from, size) = text.split_once('+')?;
        let ([x, y], [width, height]) = (tuple(from)?, tuple(size)?);
        Some([x, y, x.checked_add(width)?, y.checked_add(height)?])
    };
    let area = corners().or_else(corner_and_size).map(Rectangle::from);
    area.ok_or_else(|| format!("`{text}` is not an area, such as \"(10, 10)..(20, 20)\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_give_their_reach_and_say_when_it_is_uneven() {
        let read =
            |text| dice(text).map(|dice| (dice.reach.low, dice.reach.high, dice.uneven.is_some()));
        assert_eq!(read("1d25+95"), Ok((96, 120, false)));
        assert_eq!(read("-2500"), Ok((-2500, -2500, false)));
        assert_eq!(read("4d6k3"), Ok((3, 18, true)));
        assert_eq!(read("11d2"), Ok((11, 22, true)));
        assert_eq!(read("(2d6+1)*10"), Ok((30, 130, true)));
        assert_eq!(read("96-120"), Ok((-24, -24, false)));
        assert!(read("96..120").is_err());
    }

    #[test]
    fn hues_have_four_forms() {
        let span = Ok(Range::new(Hue(1150), Hue(1200)));
        assert_eq!(
            [hue("1150-1200"), hue("hue(1150:1200)"), hue("0x047E-0x04B0")],
            [span.clone(), span.clone(), span]
        );
        assert_eq!(hue("0x047E"), Ok(Range::fixed(Hue(1150))));
        assert!(hue("1200-1150").is_err() && hue("65536").is_err());
    }
}
