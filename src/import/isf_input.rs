//! One of an ISF header's INPUTS as a parameter.

use super::{
    draft::{Input, boolean_input, color_input, number_input, vector_input},
    header::Header,
    json::number,
};
use crate::{
    error::Result,
    params::{ParamInfo, ParamKind},
};
use serde_json::Value;

pub fn read(source: &Header, entry: &Value, name: &str, kind: &str) -> Result<Input> {
    let (glsl_type, size) = match kind {
        "float" => ("float", 1),
        "long" => ("int", 1),
        "bool" | "event" => ("bool", 1),
        "point2D" => ("vec2", 2),
        "color" => ("vec4", 4),
        _ => {
            return source.refuse(
                entry,
                "TYPE",
                format!("The input {name} is of type {kind}, which is not supported."),
            );
        }
    };
    let menu = menu(entry);
    let numbers = |key: &str| -> Result<Vec<f64>> {
        let chosen = |item: &Value| menu.iter().find(|(_, label)| item == label).map(|&(value, _)| value);
        let numbers: Option<Vec<f64>> = items(&entry[key]).iter().map(|it| number(it).or_else(|| chosen(it))).collect();
        let wanted = match size {
            1 => "a number".into(),
            _ => format!("a list of {size} numbers"),
        };
        // A colour may leave out its alpha, and one number may bound every side.
        let fits = |count| [0, size.min(3), size].contains(&count) || count == 1 && key != "DEFAULT";
        numbers.filter(|numbers| fits(numbers.len())).map_or_else(
            || source.refuse(entry, key, format!("The {key} of {name} is {}, which is not {wanted}.", entry[key])),
            Ok,
        )
    };
    // Our additions read an option or a colour that is written as text.
    let is_left_to_extras = entry["DEFAULT"].is_string() && !source.json["MOTEFX"].is_null();
    let mut default = if is_left_to_extras { Vec::new() } else { numbers("DEFAULT")? };
    let lows = numbers("MIN")?;
    let highs = numbers("MAX")?;
    let sides = lows.iter().cycle().zip(highs.iter().cycle());
    if sides.take(lows.len().max(highs.len())).any(|(low, high)| low > high) {
        return source.refuse(entry, "MIN", format!("The MIN of {name} is above its MAX."));
    }
    let min = lows.into_iter().reduce(f64::min);
    let max = highs.into_iter().reduce(f64::max);
    if default.is_empty() && kind == "float" {
        // The spec is silent. Its reference host starts midway, and files rely on that: some divide by the input.
        default.push(match [min, max] {
            [Some(low), Some(high)] => low.midpoint(high),
            [low, high] => low.unwrap_or(0.5).max(0.5).min(high.unwrap_or(f64::MAX)),
        });
    }
    let scalar = |kind| {
        let Some((first, _)) = menu.first() else { return number_input(kind, default.first().copied(), min, max) };
        let default = (*default.first().unwrap_or(first)).into();
        let (values, labels) = menu.iter().cloned().unzip();
        ParamInfo { kind, default, values, labels, ..ParamInfo::default() }
    };
    let info = match glsl_type {
        "float" => scalar(ParamKind::Number),
        "int" => scalar(ParamKind::Integer),
        "bool" => boolean_input(&default),
        "vec2" => ParamInfo { min, max, ..vector_input(2, &default) },
        _ => color_input(&default),
    };
    let label = entry["LABEL"].as_str().map(str::trim).filter(|label| !label.is_empty()).map(String::from);
    Ok(Input { name: name.into(), glsl_type: glsl_type.into(), info: ParamInfo { label, ..info } })
}

fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}

/// Each of the VALUES with its label. Some hosts have words there, which count from 0.
fn menu(entry: &Value) -> Vec<(f64, String)> {
    let choice = |(at, item): (usize, &Value)| {
        let label = match (&entry["LABELS"][at], item) {
            (Value::String(label), _) if !label.is_empty() => label.clone(),
            (Value::Number(label), _) => label.to_string(),
            (_, Value::String(word)) => word.clone(),
            _ => item.to_string().trim_end_matches(".0").into(),
        };
        (number(item).unwrap_or(at as f64), label)
    };
    items(&entry["VALUES"]).iter().enumerate().map(choice).collect()
}
