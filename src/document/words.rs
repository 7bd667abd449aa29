//! Breaks a step's words into lines. Each system has another font, so this goes by the usual widths of bold letters,
//! and the lines are the same everywhere.

use super::types::Words;
use serde::Serialize;
use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_width::UnicodeWidthChar;

/// The share of the frame's width, and of its height, that words may take.
pub const WORD_ROOM: f64 = 0.92;
/// In sizes of the font.
pub const LINE_HEIGHT: f64 = 1.15;
const SPACE_EM: f64 = 0.28;
/// Each try at a size that fits is this share of the last.
const SHRINK: f64 = 0.97;

/// Words as they are drawn: centred, in the system's bold sans-serif font.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Lines {
    /// A host never breaks these again.
    pub lines: Vec<String>,
    /// In hundredths of the frame's width. A host whose font needs more room than there is makes it smaller.
    pub size: f64,
    /// As `#rrggbb` or `#rrggbbaa`.
    pub color: String,
}

/// What lies between two places where a line may end.
struct Piece<'a> {
    text: &'a str,
    width_em: f64,
    /// The space after it, which takes no room at the end of a line.
    gap_em: f64,
    ends_line: bool,
}

impl Words {
    /// In a frame whose width is `ratio` times its height. They keep their size if they fit at that.
    pub fn lines(&self, ratio: f64) -> Lines {
        let text = collapsed(&self.text);
        let pieces = pieces_of(&text);
        let room = 100.0 * WORD_ROOM;
        let widest_em = pieces.iter().map(|piece| piece.width_em).fold(0.0, f64::max);
        let mut size = self.size.min(room / widest_em);
        while wrap(&pieces, room / size).len() as f64 * LINE_HEIGHT * size > room / ratio {
            size *= SHRINK;
        }
        let text_of = |line: &&[Piece]| line.iter().map(|piece| piece.text).collect::<String>().trim_end().into();
        let lines = wrap(&pieces, room / size).iter().map(text_of).collect();
        Lines { lines, size: (size * 100.0).round() / 100.0, color: self.color.clone() }
    }
}

/// As CSS does for `white-space: pre-line`.
fn collapsed(text: &str) -> String {
    let lines = text.trim().lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    lines.collect::<Vec<_>>().join("\n")
}

fn pieces_of(text: &str) -> Vec<Piece<'_>> {
    let mut start = 0;
    let piece = |(end, opportunity)| {
        let text = &text[std::mem::replace(&mut start, end)..end];
        Piece {
            text,
            width_em: text.trim_end().chars().map(width_em).sum(),
            gap_em: if text.ends_with(' ') { SPACE_EM } else { 0.0 },
            ends_line: opportunity == BreakOpportunity::Mandatory,
        }
    };
    linebreaks(text).map(piece).collect()
}

fn wrap<'a, 'b>(pieces: &'a [Piece<'b>], room_em: f64) -> Vec<&'a [Piece<'b>]> {
    let mut used_em = 0.0;
    let shares_line = |piece: &Piece, next: &Piece| {
        used_em += piece.width_em + piece.gap_em;
        let fits = !piece.ends_line && used_em + next.width_em <= room_em;
        if !fits {
            used_em = 0.0;
        }
        fits
    };
    pieces.chunk_by(shares_line).collect()
}

fn width_em(letter: char) -> f64 {
    match letter {
        ' ' | '\u{a0}' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '’' | '!' => SPACE_EM,
        // An accent takes no room, whether it is part of the letter or follows it.
        'ì'..='ï' | 'Ì'..='Ï' | 'Ĩ'..='ı' | 'ĵ' | 'ĺ' | 'ļ' | 'ľ' => SPACE_EM,
        'f' | 'r' | 't' | '-' | '(' | ')' | 'ŕ' | 'ŗ' | 'ř' | 'ţ' | 'ť' | 'ț' => 0.36,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | 'ŵ' | 'Ŵ' => 0.88,
        _ if letter.is_uppercase() => 0.7,
        _ => match letter.width() {
            None | Some(0) => 0.0,
            Some(1) => 0.58,
            Some(_) => 1.0,
        },
    }
}
