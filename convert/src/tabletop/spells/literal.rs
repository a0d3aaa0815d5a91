//! Lists and records that a script has printed into a cell: `['V', 'S']`, `{'name': 'Wizard'}`.

/// The texts of a Python or JSON list, or the `name` of each record. `None` for any other cell.
pub(super) fn items(cell: &str) -> Option<Vec<String>> {
    let is_enclosed = matches!(cell.as_bytes(), [b'[', .., b']'] | [b'{', .., b'}']);
    let mut letters = Some(cell.chars()).filter(|_| is_enclosed)?;
    let (mut items, mut records, mut key) = (Vec::new(), 0_usize, None);
    let mut last = None;
    while let Some(letter) = letters.next() {
        match letter {
            '\'' | '"' => {
                let text = quoted(&mut letters, letter)?;
                if records == 0 || (records == 1 && key.take().as_deref() == Some("name")) {
                    items.push(text);
                } else {
                    last = Some(text);
                }
            }
            ':' => key = last.take(),
            ',' => key = None,
            '{' => records += 1,
            '}' => records = records.checked_sub(1)?,
            '[' | ']' => {}
            _ if letter.is_whitespace() || records > 0 => {}
            _ => return None,
        }
    }
    Some(items).filter(|items| !items.is_empty())
}

fn quoted(letters: &mut std::str::Chars<'_>, quote: char) -> Option<String> {
    let mut text = String::new();
    loop {
        match letters.next()? {
            '\\' => match letters.next()? {
                'n' => text.push('\n'),
                't' => text.push('\t'),
                form @ ('x' | 'u') => {
                    let digits: String = letters.take(if form == 'x' { 2 } else { 4 }).collect();
                    text.push(char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?);
                }
                other => text.push(other),
            },
            letter if letter == quote => return Some(text),
            letter => text.push(letter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::items;

    #[test]
    fn lists_and_names_are_unpacked_and_prose_is_not() {
        assert_eq!(items(r#"['V', "it's\xa0S"]"#).unwrap(), ["V", "it's\u{A0}S"]);
        assert_eq!(
            items("[{'index': 'a', 'name': 'Bard'}, {'name': 'Seer', 'rank': 2}]").unwrap(),
            ["Bard", "Seer"]
        );
        for cell in ["[dice]", "[fire] and [cold]", "{'level': 1}", "['open]"] {
            assert_eq!(items(cell), None, "{cell}");
        }
    }
}
