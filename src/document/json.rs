//! JSON as people save it. Unlike `serde_json::Value` it keeps a name that is given twice, and copies no long text.

use super::types::damaged;
use crate::error::Result;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::{borrow::Cow, cell::Cell, fmt};

/// Far more than the fullest scene has.
const MAX_VALUES: usize = 2_000_000;

pub enum Json<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Json<'a>>),
    Object(Vec<(String, Json<'a>)>),
}

/// Takes a byte order mark, comments and trailing commas, which it blanks out in `bytes`.
pub fn parse(bytes: &mut [u8]) -> Result<Json<'_>> {
    if let Err(error) = str::from_utf8(bytes) {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        return Err(damaged(format_args!("line {line} is not UTF-8 text. Save the file as UTF-8")));
    }
    blank_comments(bytes);
    replace_lone_surrogates(bytes);
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut parser = serde_json::Deserializer::from_slice(text);
    let json = Reader { count: &Cell::new(0) }.deserialize(&mut parser);
    json.and_then(|json| parser.end().map(|()| json)).map_err(|error| {
        let ending = if error.is_eof() { ", and may have been cut short" } else { "" };
        damaged(format_args!("it is not valid JSON{ending} ({error})"))
    })
}

/// The lines of a comment stay, so that an error after it has the right number.
fn blank_comments(bytes: &mut [u8]) {
    let line_ends: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at] == b'\n').take(MAX_VALUES).collect();
    // Whatever stops this also stops the parser, which says where.
    let _ = json_strip_comments::strip_slice(bytes);
    line_ends.into_iter().for_each(|at| bytes[at] = b'\n');
}

/// A browser that cuts words or a name short may keep half an emoji, and writes it as an escape that serde refuses.
fn replace_lone_surrogates(bytes: &mut [u8]) {
    let unit_at = |bytes: &[u8], at: usize| {
        let digits = bytes.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(gap) = bytes.get(at..).and_then(|rest| rest.iter().position(|&byte| byte == b'\\')) {
        at += gap;
        match (unit_at(bytes, at), unit_at(bytes, at + 6)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => at += 6,
            (Some(0xd800..0xe000), _) => bytes[at..at + 6].copy_from_slice(b"\\ufffd"),
            _ => {}
        }
        at += 2;
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    count: &'a Cell<usize>,
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Json<'de>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Json<'de>, D::Error> {
        if self.count.replace(self.count.get() + 1) == MAX_VALUES {
            return Err(de::Error::custom(format_args!("past the limit of {MAX_VALUES} values")));
        }
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Json<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json<'de>, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Json<'de>, E> {
        Ok(Json::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json<'de>, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json<'de>, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json<'de>, E> {
        Ok(Json::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Json<'de>, E> {
        Ok(Json::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json<'de>, E> {
        Ok(Json::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json<'de>, A::Error> {
        std::iter::from_fn(|| list.next_element_seed(self).transpose()).collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json<'de>, A::Error> {
        let mut entries = Vec::new();
        while let Some(name) = object.next_key()? {
            entries.push((name, object.next_value_seed(self)?));
        }
        Ok(Json::Object(entries))
    }
}
