//! An ISF file's comment of JSON, which remembers its lines so that an error can point at one.

use super::{
    text::{at_line, malformed},
    tokens::{Token, defines},
};
use crate::error::Result;
use serde_json::Value;

const ISF_KEYS: [&str; 4] = ["ISFVSN", "INPUTS", "PASSES", "IMPORTED"];

pub struct Header {
    pub json: Value,
    text: String,
    first_line: usize,
}

impl Header {
    /// A comment before the first token, if there is one that is meant as a header.
    pub fn find(tokens: &[Token]) -> Result<Option<Self>> {
        let gap = tokens[0].gap;
        let has_main = defines(tokens, "void", "main");
        let mut ends_at = 0;
        let mut comments = gap.match_indices("/*").filter_map(|(start, _)| {
            // One that opens inside another is only text.
            let text = (start >= ends_at).then(|| gap[start + 2..].split("*/").next())??;
            ends_at = start + text.len();
            Some((start, text))
        });
        let Some((start, text)) = comments.find(|(_, text)| is_header(text, has_main)) else { return Ok(None) };
        let first_line = gap[..start].matches('\n').count() + 1;
        let mut text = text.to_owned();
        // Other hosts allow trailing commas and comments. Spaces take their place, and what is left is judged below.
        json_strip_comments::strip(&mut text).ok();
        serde_json::from_str(&text).map(|json| Some(Self { json, text, first_line })).or_else(|error| {
            let line = first_line + error.line() - 1;
            let cause = error.to_string();
            let cause = cause.split(" at line").next().unwrap_or("");
            malformed(format!("Line {line}: the ISF header is not valid JSON: {cause}."))
        })
    }

    /// Gives an error the line on which `entry` opens, unless it has one.
    pub fn blame<T>(&self, entry: &Value, result: Result<T>) -> Result<T> {
        result.map_err(|error| at_line(error, self.line_at(self.start_of(entry))))
    }

    /// An error on the line of one of an entry's keys.
    pub fn refuse<T>(&self, entry: &Value, key: &str, message: String) -> Result<T> {
        let start = self.start_of(entry);
        let at = start + self.text[start..].find(&format!("\"{key}\"")).unwrap_or(0);
        malformed(message).map_err(|error| at_line(error, self.line_at(at)))
    }

    fn line_at(&self, at: usize) -> usize {
        self.first_line + self.text[..at].matches('\n').count()
    }

    fn start_of(&self, entry: &Value) -> usize {
        let mut objects = Vec::new();
        list_objects(&self.json, &mut objects);
        let index = objects.iter().position(|&object| std::ptr::eq(object, entry)).unwrap_or(0);
        let mut is_quoted = false;
        let mut is_escaped = false;
        let mut openings = self.text.char_indices().filter(|&(_, letter)| {
            is_quoted ^= letter == '"' && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            letter == '{' && !is_quoted
        });
        openings.nth(index).map_or(0, |(at, _)| at)
    }
}

/// A credit may also start with a brace, and a header may have a typo, so it takes two of three signs.
fn is_header(comment: &str, has_main: bool) -> bool {
    let Some(members) = comment.trim_start().strip_prefix('{') else { return false };
    let starts_as_json = members.trim_start().starts_with(['"', '}']);
    let has_key = ISF_KEYS.iter().any(|key| members.contains(key));
    [starts_as_json, has_key, has_main].into_iter().filter(|&sign| sign).count() >= 2
}

/// In the order that they are written.
fn list_objects<'v>(value: &'v Value, objects: &mut Vec<&'v Value>) {
    match value {
        Value::Object(members) => {
            objects.push(value);
            members.values().for_each(|member| list_objects(member, objects));
        }
        Value::Array(items) => items.iter().for_each(|item| list_objects(item, objects)),
        _ => {}
    }
}
