//! Where the lines of a text break on a card, worked out ahead of the browser.
//!
//! Cards are set in Times or a face with its metrics, which nearly every system has. Each width
//! here errs on the wide side, so the browser needs no more lines than are counted.

use crate::text::{Span, Text};

/// The advance of each printable ASCII character in Times, in thousandths of the type size.
#[rustfmt::skip]
const ADVANCES: [u16; 95] = [
    250, 333, 408, 500, 500, 833, 778, 180, 333, 333, 500, 564, 250, 333, 250, 278,
    500, 500, 500, 500, 500, 500, 500, 500, 500, 500, 278, 278, 564, 564, 564, 444,
    921, 722, 667, 667, 722, 611, 556, 722, 722, 333, 389, 722, 611, 889, 722, 722,
    556, 722, 667, 556, 611, 722, 722, 944, 722, 722, 611, 333, 278, 333, 469, 500,
    333, 444, 500, 444, 500, 444, 333, 500, 500, 278, 278, 500, 278, 778, 500, 500,
    500, 500, 333, 389, 278, 500, 500, 722, 500, 500, 444, 480, 200, 480, 541,
];
const MARGIN: f32 = 1.03;
const BOLD: f32 = 1.14;
const ITALIC: f32 = 1.06;

/// In ems.
fn advance(letter: char) -> f32 {
    match letter {
        ' '..='~' => f32::from(ADVANCES[letter as usize - 32]) / 1000.0,
        '‘' | '’' | '·' => 0.34,
        '“' | '”' | '–' | '×' | '−' | '\u{a0}' => 0.57,
        // The wide small letters of Latin and Cyrillic, then the rest of Latin, Greek and Cyrillic.
        'æ' | 'œ' | 'ж' | 'м' | 'ф' | 'ш' | 'щ' | 'ы' | 'ю' => 0.78,
        '\u{c0}'..='\u{52f}' if letter.is_lowercase() => 0.56,
        '\u{1f000}'.. => 1.4,
        _ => 1.05,
    }
}

/// Each character of a text with its byte offset and its width in ems.
fn letters(text: &Text) -> impl Iterator<Item = (usize, char, f32)> {
    let mut end = 0;
    text.spans().iter().flat_map(move |span| {
        let scale = match span {
            Span::Styled(_, style) if style.is_bold => BOLD,
            Span::Styled(_, style) if style.is_italic => ITALIC,
            _ => 1.0,
        };
        let start = end;
        end += span.words().len();
        let letters = span.words().char_indices();
        letters.map(move |(at, letter)| (start + at, letter, advance(letter) * scale * MARGIN))
    })
}

/// The width of a text on one line, and of its widest word, in ems.
pub(super) fn widths(text: &Text) -> (f32, f32) {
    let (mut line, mut word, mut widest) = (0.0, 0.0, 0.0_f32);
    for (_, letter, width) in letters(text) {
        line += width;
        word = if letter == ' ' { 0.0 } else { word + width };
        widest = widest.max(word);
    }
    (line, widest)
}

/// The byte offset at which each line starts, where a line holds `width` ems. A word that no line
/// can hold is broken anywhere.
pub(super) fn line_starts(text: &Text, width: f32) -> Vec<usize> {
    let mut starts = vec![0];
    let (mut line, mut word, mut word_start) = (0.0, 0.0, 0);
    for (at, letter, advance) in letters(text) {
        if letter == ' ' {
            (line, word, word_start) = (line + advance, 0.0, at + 1);
            continue;
        }
        if line + advance > width && starts.last() < Some(&word_start) {
            starts.push(word_start);
            line = word;
        }
        if line + advance > width && starts.last() < Some(&at) {
            starts.push(at);
            (line, word, word_start) = (0.0, 0.0, at);
        }
        line += advance;
        word += advance;
    }
    starts
}
