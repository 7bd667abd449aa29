//! An ISF file's comment of JSON, which remembers its lines so that an error can point at one.

use super::{
    text::{at_line, malformed},
    tokens::Token,
};
use crate::error::Result;
use serde_json::Value;

pub struct Header<'a> {
    pub json: Value,
    text: &'a str,
    first_line: usize,
}

impl<'a> Header<'a> {
    /// A comment before the first token, if there is one that starts as JSON does.
    pub fn find(tokens: &[Token<'a>]) -> Result<Option<Self>> {
        let gap = tokens[0].gap;
        let starts_json = |(at, _): &(usize, &str)| gap[at + 2..].trim_start().starts_with('{');
        let Some((start, _)) = gap.match_indices("/*").find(starts_json) else { return Ok(None) };
        let text = gap[start + 2..].split("*/").next().unwrap_or("");
        let first_line = gap[..start].matches('\n').count() + 1;
        serde_json::from_str(text).map(|json| Some(Self { json, text, first_line })).or_else(|error| {
            let line = first_line + error.line() - 1;
            let cause = error.to_string();
            let cause = cause.split(" at line").next().unwrap_or("");
            malformed(format!("Line {line}: the ISF header is not valid JSON: {cause}."))
        })
    }

    /// Gives an error the line on which `entry` opens, unless it has one.
    pub fn blame<T>(&self, entry: &Value, result: Result<T>) -> Result<T> {
        result.map_err(|error| at_line(error, self.line_of(entry)))
    }

    fn line_of(&self, entry: &Value) -> usize {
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
        self.first_line + self.text[..openings.nth(index).map_or(0, |(at, _)| at)].matches('\n').count()
    }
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
