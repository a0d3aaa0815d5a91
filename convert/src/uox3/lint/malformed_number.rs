use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::excerpt;
use super::numbers::{Field, Word};
use crate::uox3::kinds::npc::READ_AS_ONE_NUMBER;
use crate::uox3::server::{Integer, Shape};

pub(super) static RULE: Rule = Rule::new(
    "malformed-number",
    Severity::Warning,
    "The server reads a number other than as it is written.",
)
.explain(
    "It reads as C does: up to the first bad character, in octal after a leading 0, and 0 for no \
     number at all. So `0455` is 301, `04B1` is 4 and `1.5` is 1. It also reads only as many \
     numbers as a tag takes. Through a bug, `ITEMID` and `LOCKPICKING` take one number where \
     other skills take two. `--fix` removes surplus numbers and stray punctuation, which change \
     nothing.",
)
.bad(&[(NPCS, "[rat]\n{\nSKIN=0455\nTOPROV=300 5\n}\n")])
.good(&[(NPCS, "[rat]\n{\nSKIN=0x0455\nTOPROV=300\n}\n")]);

pub(super) fn check(field: &Field<'_>) -> Option<Diagnostic> {
    if field.is_ignored_for_its_count() {
        let fault =
            field.report(&RULE, field.text, "the count of numbers makes the server skip it");
        return Some(fault.help(format!("write {}, with commas between", field.most())));
    }
    field.words_read().find_map(|word| misread(field, word)).or_else(|| miscounted(field))
}

fn misread<'a>(field: &Field<'a>, (word, integer): Word<'a>) -> Option<Diagnostic> {
    let report =
        |outcome: &str| field.report(&RULE, word, &format!("`{}` {outcome}", excerpt(word)));
    match field.shape {
        Shape::Fraction => {
            let fault = || report("is read only up to its first bad character");
            return word.parse::<f64>().is_err().then(|| fault().help("write it like `1.25`"));
        }
        Shape::HexBytes(_) => {
            let digits = word.strip_prefix("0x").unwrap_or(word);
            let fault = || report("is not one byte in hex").help("write each byte like `0F`");
            return (u8::from_str_radix(digits, 16).is_err() && word != field.text).then(fault);
        }
        _ => {}
    }
    let Some(Integer { value, radix, rest }) = integer else {
        return Some(report("is not a number, and is read as 0").help("write a number"));
    };
    if field.shape == Shape::Decimal && radix == 16 {
        return Some(report("is read as 0").help(format!("write it in decimal: {value}")));
    }
    if rest.is_empty() && radix != 8 {
        return None;
    }
    let digits = word.trim_start_matches(['+', '-', '0']);
    if rest.is_empty() {
        let help = || format!("write `{digits}` for decimal, or `0x{digits:0>4}` for hex");
        let differs = digits.len() > 1;
        return differs.then(|| report(&format!("is octal, and is read as {value}")).help(help()));
    }
    let read_as = if radix == 16 { format!("{value:#x}") } else { value.to_string() };
    let fault = report(&format!("is read as {read_as}"));
    Some(if rest.bytes().all(|byte| byte.is_ascii_punctuation()) {
        fault
            .help(format!("remove the `{}`", excerpt(rest)))
            .fix(field.subject.file.bytes(rest), "")
    } else if word.bytes().all(|byte| byte.is_ascii_hexdigit()) && radix != 16 {
        let (digits, is_decimal) =
            (excerpt(digits), word.bytes().all(|byte| byte.is_ascii_digit()));
        let decimal = if is_decimal { format!("`{digits}` or ") } else { String::new() };
        fault.help(format!("did you mean {decimal}`0x{digits:0>4}`?"))
    } else if field.most() > 1 && rest.starts_with([',', '-', '\t']) {
        fault.help("put a space between the numbers, and nothing else")
    } else if let Some(once) = word.strip_prefix("0x").filter(|rest| rest.starts_with("0x")) {
        fault.help(format!("did you mean `{}`?", excerpt(once)))
    } else {
        fault.help("write a whole number, in decimal or after one `0x`")
    })
}

fn miscounted(field: &Field<'_>) -> Option<Diagnostic> {
    let (count, most) = (field.words().len(), field.most());
    let report = |at, fault: &str| field.report(&RULE, at, fault);
    if count <= most {
        let (fault, help) = match field.shape {
            Shape::Numbers(counts) if !counts.is_empty() && !counts.contains(&count) => {
                ("there are too few numbers", format!("write all {most}"))
            }
            Shape::HexBytes(_) if count == 1 && field.text != "0" => {
                ("one word is ignored", format!("write {most} bytes in hex, with spaces between"))
            }
            _ if count == 0 && !matches!(field.shape, Shape::HexBytes(_)) => {
                ("a missing number is read as 0", "write one".into())
            }
            _ => return None,
        };
        return Some(report(field.entry.line, fault).help(help));
    }
    let (last_read, _) = field.words_read().last()?;
    if READ_AS_ONE_NUMBER.iter().any(|skill| field.entry.is(*skill)) {
        let fault = format!("a server bug makes the range run from -1 to {}", excerpt(last_read));
        return Some(report(field.text, &fault).help("give this skill one number"));
    }
    let file = field.subject.file;
    let surplus = file.bytes(last_read).end..file.bytes(field.text).end;
    let text = file.file.text.get(surplus.clone())?.trim_ascii();
    let takes = if most == 1 { "one number".into() } else { format!("{most} numbers") };
    let fault = report(text, &format!("the server reads {takes} and ignores `{}`", excerpt(text)));
    // Words may be a remark that someone wants to keep.
    let is_numbers = text.split(' ').all(|word| field.integer(word).is_some());
    Some(if is_numbers {
        fault.help("remove the surplus").fix(surplus, "")
    } else {
        fault.help("remove it, or put `//` before a remark")
    })
}
