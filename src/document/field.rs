//! A place in someone else's JSON, read as one type or another. Every refusal names the place.

use super::{json::Json, types::damaged};
use crate::{
    choice::Choice,
    error::{Error, Result},
    params::{ParamInfo, ParamKind, Value},
    text::format_number,
};
use std::{collections::BTreeSet, fmt};

/// Of an object's entries. A shader has at most 200 inputs, and what it has lost is kept beside them.
const MAX_ENTRIES: usize = 10_000;

#[derive(Clone)]
pub struct Field<'a> {
    /// `Null` also where the field is missing.
    json: &'a Json<'a>,
    /// Such as `layers.0.params`.
    path: String,
}

/// A name as it is compared. The tag takes any letter case, and `color-1` for `color1`.
pub fn plain(name: &str) -> String {
    name.chars()
        .filter(|it| !it.is_whitespace() && !matches!(it, '-' | '_'))
        .map(|it| it.to_ascii_lowercase())
        .collect()
}

/// The known name that a given one stands for.
pub fn find_name<'a>(given: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let exact = known.clone().into_iter().find(|name| *name == given);
    exact.or_else(|| {
        let given = plain(given);
        known.into_iter().find(|name| plain(name) == given)
    })
}

impl<'a> Field<'a> {
    pub fn root(json: &'a Json<'a>) -> Self {
        Self { json, path: String::new() }
    }

    /// `why` follows the field's name.
    pub fn refuse(&self, why: impl fmt::Display) -> Error {
        damaged(format_args!("{:.200} {why}", self.path))
    }

    pub fn is_given(&self) -> bool {
        !matches!(self.json, Json::Null)
    }

    pub fn optional<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        self.is_given().then(|| read(self)).transpose()
    }

    /// An object's field, in any letter case.
    pub fn get(&self, name: &str) -> Self {
        self.child(name, self.find(name).unwrap_or(&Json::Null))
    }

    /// Even as null.
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    fn find(&self, name: &str) -> Option<&'a Json<'a>> {
        let entries = if let Json::Object(entries) = self.json { &entries[..] } else { &[] };
        let given = find_name(name, entries.iter().map(|entry| &*entry.0));
        entries.iter().find(|entry| Some(&*entry.0) == given).map(|entry| &entry.1)
    }

    /// An object's entries under the names that it gives them, or none if it is missing.
    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>> {
        let entries = match self.json {
            Json::Null => return Ok(Vec::new()),
            Json::Object(entries) if entries.len() <= MAX_ENTRIES => entries,
            Json::Object(_) => return Err(self.refuse(format_args!("has more than {MAX_ENTRIES} entries"))),
            _ => return Err(self.not("an object")),
        };
        let mut seen = BTreeSet::new();
        let entry = |(name, json): &'a (String, Json)| {
            let field = self.child(name, json);
            if seen.insert(name) { Ok((&**name, field)) } else { Err(field.refuse("is given twice")) }
        };
        entries.iter().map(entry).collect()
    }

    /// Checks that it is an object, and that no field which it should have is misspelt or given twice. Others are
    /// left for people's own notes.
    pub fn expect_object(&self, known: &[&str]) -> Result<()> {
        if !self.is_given() {
            return Err(self.not("an object"));
        }
        let mut seen = BTreeSet::new();
        for (given, field) in self.entries()? {
            let is_meant = |name: &&&str| is_slip(given, name) && !self.get(name).is_given();
            match (find_name(given, known.iter().copied()), known.iter().find(is_meant)) {
                (Some(name), _) if !seen.insert(name) => return Err(field.refuse("is given twice")),
                (None, Some(meant)) => return Err(field.refuse(format_args!("is not a field. Use \"{meant}\""))),
                _ => {}
            }
        }
        Ok(())
    }

    /// Refuses any of these names, which mean something in another place.
    pub fn forbid<'n>(&self, names: impl IntoIterator<Item = &'n str>, place: &str) -> Result<()> {
        let misplaced = names.into_iter().map(|name| self.get(name)).find(Self::is_given);
        misplaced.map_or(Ok(()), |field| Err(field.refuse(format_args!("belongs in {place}"))))
    }

    pub fn list<T>(&self, fewest: usize, most: usize, read: impl Fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        match self.json {
            Json::List(items) if (fewest..=most).contains(&items.len()) => {
                items.iter().enumerate().map(|(index, json)| read(&self.child(index, json))).collect()
            }
            _ => Err(self.refuse(format_args!("must be a list of {fewest} to {most}"))),
        }
    }

    pub fn as_str(&self) -> Option<&'a str> {
        if let Json::Text(text) = self.json { Some(text) } else { None }
    }

    pub fn text(&self, longest: usize) -> Result<String> {
        let text = match self.json {
            Json::Text(text) => text.to_string(),
            Json::Number(number) => format_number(*number),
            _ => return Err(self.not("text")),
        };
        if text.len() > longest && text.chars().count() > longest {
            return Err(self.refuse(format_args!("is longer than {longest} characters")));
        }
        Ok(text)
    }

    /// One outside the range is clamped.
    pub fn number(&self, min: f64, max: f64) -> Result<f64> {
        let number = self.any_value().ok().and_then(|value| value.as_number());
        Ok(number.ok_or_else(|| self.not("a number, with a point for decimals"))?.clamp(min, max))
    }

    pub fn boolean(&self) -> Result<bool> {
        let info = ParamInfo { kind: ParamKind::Boolean, ..ParamInfo::default() };
        Ok(self.value(&info)? == Value::Bool(true))
    }

    /// Any CSS colour, as `#rrggbb` or `#rrggbbaa`.
    pub fn color(&self) -> Result<String> {
        Ok(self.value(&ParamInfo { kind: ParamKind::Color, ..ParamInfo::default() })?.to_string())
    }

    pub fn name_among<'n>(&self, names: &[&'n str]) -> Result<&'n str> {
        let found = self.as_str().and_then(|given| find_name(given, names.iter().copied()));
        found.ok_or_else(|| self.not(format_args!("one of {}", names.join(", "))))
    }

    pub fn choice<T: Choice>(&self) -> Result<T> {
        let name = self.name_among(T::NAMES)?;
        Ok(T::from_name(name).unwrap_or(T::ALL[0]))
    }

    /// A parameter's value.
    pub fn value(&self, info: &ParamInfo) -> Result<Value> {
        let kept = self.any_value().ok().and_then(|value| kept_value(info, &value));
        kept.ok_or_else(|| self.not(info.advice()))
    }

    /// A value for an input that is not known yet.
    pub fn any_value(&self) -> Result<Value> {
        Ok(match self.json {
            Json::Bool(truth) => Value::Bool(*truth),
            Json::Number(number) => Value::Number(*number),
            Json::Text(_) => Value::Text(self.text(100)?),
            Json::List(_) => Value::Vector(self.list(0, 4, |item| item.number(f64::MIN, f64::MAX))?),
            _ => return Err(self.not("a value")),
        })
    }

    fn not(&self, wanted: impl fmt::Display) -> Error {
        let given = match self.json {
            Json::Null => return self.refuse(format_args!("is missing. It must be {wanted}")),
            Json::Bool(truth) => truth.to_string(),
            Json::Number(number) => format_number(*number),
            Json::Text(text) => format!("\"{text:.60}\""),
            Json::List(_) => "a list".into(),
            Json::Object(_) => "an object".into(),
        };
        self.refuse(format_args!("is {given}, not {wanted}"))
    }

    fn child(&self, name: impl fmt::Display, json: &'a Json<'a>) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { json, path: format!("{}{dot}{name:.100}", self.path) }
    }
}

/// A value as a document keeps it, if the parameter takes it. A number keeps all its digits.
pub fn kept_value(info: &ParamInfo, value: &Value) -> Option<Value> {
    let stored = info.read("", value).ok()?;
    match value.as_number() {
        Some(number) if matches!(info.kind, ParamKind::Number | ParamKind::Integer) => Some(info.clamp(number).into()),
        _ => Some(info.describe(stored)),
    }
}

/// Whether one letter was added, left out, changed or swapped with its neighbour.
fn is_slip(given: &str, name: &str) -> bool {
    given.len() < 30 && name.len() > 2 && strsim::osa_distance(&plain(given), &plain(name)) == 1
}
