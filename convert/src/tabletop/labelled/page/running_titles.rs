//! The page numbers and running titles that come along with text copied from a PDF.

use foldhash::HashMap;

use super::header::is_of_stat_block;
use super::lines::Line;

/// The fewest lines of text on a page. Numbers that are closer together are the keys of a table.
const SHORTEST_PAGE: usize = 10;
const LONGEST_PAGE: usize = 400;

/// Words that are numbered in order and are no running title.
const NUMBERED_PARTS: [&str; 6] = ["chapter", "figure", "part", "round", "step", "table"];

/// Removes the lines, and returns how many had text.
pub(super) fn remove(lines: &mut Vec<Line<'_>>) -> usize {
    let filled: Vec<_> = lines.iter().filter(|line| !line.text.trim().is_empty()).collect();
    let numbers = page_numbers(&filled);
    if numbers.is_empty() {
        return 0;
    }
    let mut is_removed = vec![false; filled.len()];
    let titles = titles_beside(&numbers, &filled);
    numbers.into_iter().chain(titles).for_each(|at| is_removed[at] = true);
    let count = is_removed.iter().filter(|&&is_removed| is_removed).count();

    let (mut is_removed, mut is_at_break) = (is_removed.into_iter(), false);
    for line in std::mem::take(lines) {
        let text = line.text.trim();
        if !text.is_empty() && is_removed.next() == Some(true) {
            is_at_break = true;
            continue;
        }
        // A sentence that goes on over the page is still one paragraph.
        if is_at_break && text.starts_with(char::is_lowercase) {
            while lines.pop_if(|last| last.text.trim().is_empty()).is_some() {}
        }
        is_at_break &= text.is_empty();
        lines.push(line);
    }
    count
}

/// The words and the number of `12`, `- 12 -`, `Page 12 of 30`, `12 | Spells` or `The Book 12`.
fn numbered(text: &str) -> Option<(&str, u16)> {
    let is_mark = |letter: char| letter.is_whitespace() || "-–—|•[]".contains(letter);
    let text = text.trim_matches(is_mark);
    let total = text.rsplit_once(" of ").filter(|(_, total)| total.parse::<u16>().is_ok());
    let text = total.map_or(text, |(text, _)| text);
    let at_end = text.rsplit_once(is_mark).unwrap_or(("", text));
    let at_start = text.split_once(is_mark).map(|(number, words)| (words, number));
    let mut splits = [at_end].into_iter().chain(at_start);
    let (words, number) = splits.find_map(|(words, it)| Some((words, it.parse::<u16>().ok()?)))?;
    let words = words.trim_matches(is_mark);
    let is_title = !words.starts_with(char::is_lowercase)
        && !NUMBERED_PARTS.iter().any(|part| part.eq_ignore_ascii_case(words));
    is_title.then_some((words, number))
}

/// The positions of the lines that are the same but for a number that counts up, a page apart.
fn page_numbers(lines: &[&Line<'_>]) -> Vec<usize> {
    /// Two numbers in order may be chance, unless they are higher than a level or a die's side.
    const HIGHEST_BY_CHANCE: u16 = 20;
    let mut runs: Vec<Vec<(usize, u16)>> = Vec::new();
    // The run that ends in each line's words and number.
    let mut ends: HashMap<(&str, u16), usize> = HashMap::default();
    for (at, line) in lines.iter().enumerate() {
        let Some((words, number)) = numbered(&line.text).filter(|_| !is_of_stat_block(line)) else {
            continue;
        };
        // Left and right pages may have titles of their own.
        let before = [1, 2].into_iter().find_map(|step| {
            let key = (words, number.checked_sub(step)?);
            let &(last, _) = runs[*ends.get(&key)?].last()?;
            (SHORTEST_PAGE..=LONGEST_PAGE).contains(&(at - last)).then_some(key)
        });
        let run = before.and_then(|key| ends.remove(&key)).unwrap_or_else(|| {
            runs.push(Vec::new());
            runs.len() - 1
        });
        runs[run].push((at, number));
        ends.insert((words, number), run);
    }
    runs.retain(|run| {
        // `Summon Monster 1` and `Summon Monster 2` are names, with fields under them.
        let is_over_fields =
            |(at, _): &(usize, u16)| lines.get(at + 1).is_some_and(|next| is_of_stat_block(next));
        let is_long =
            run.len() > 2 || matches!(run[..], [_, (_, last)] if last > HIGHEST_BY_CHANCE);
        is_long && !run.iter().all(is_over_fields)
    });
    runs.into_iter().flatten().map(|(at, _)| at).collect()
}

/// The positions of the lines that recur beside page numbers, and seldom anywhere else.
fn titles_beside(numbers: &[usize], lines: &[&Line<'_>]) -> Vec<usize> {
    const REACH: usize = 2;
    // For each text, where it is beside a page number, and how often it is anywhere.
    let mut places: HashMap<&str, (Vec<usize>, usize)> = HashMap::default();
    for &number in numbers {
        let first = number.saturating_sub(REACH);
        for (line, at) in lines[first..].iter().zip(first..=number + REACH) {
            if !line.text.starts_with(char::is_lowercase) && !is_of_stat_block(line) {
                places.entry(line.text.trim()).or_default().0.push(at);
            }
        }
    }
    for line in lines {
        if let Some((_, count)) = places.get_mut(line.text.trim()) {
            *count += 1;
        }
    }
    let is_title =
        |(beside, count): &(Vec<usize>, usize)| beside.len() > 1 && 3 * beside.len() >= 2 * count;
    places.into_values().filter(is_title).flat_map(|(beside, _)| beside).collect()
}
