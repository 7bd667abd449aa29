//! Prints every effect's parameters and presets as JSON, for the build.

use motefx::{
    effects::schemas,
    model::{
        param::Kind,
        schema::{Param, Preset, Schema, Value},
    },
};

fn object<'a>(fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let fields: Vec<String> = fields.into_iter().map(|(name, json)| format!("{name:?}:{json}")).collect();
    format!("{{{}}}", fields.join(","))
}

fn value(value: Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
    }
}

fn param(Param { name, kind, doc, setting }: &Param) -> (&'static str, String) {
    let type_name = match kind {
        Kind::Number => "number",
        Kind::Integer => "integer",
        Kind::Color => "color",
        Kind::Choice(_) => "choice",
    };
    let mut fields = vec![("type", format!("{type_name:?}")), ("default", value(setting.default))];
    if let Some((min, max)) = setting.range {
        fields.extend([("min", min.to_string()), ("max", max.to_string())]);
    }
    if let Kind::Choice(options) = kind {
        fields.push(("options", format!("{options:?}")));
    }
    fields.extend(setting.driven.then(|| ("driven", "true".into())));
    fields.extend(setting.logarithmic.then(|| ("logarithmic", "true".into())));
    fields.extend(setting.only.map(|(choice, options)| ("only", object([(choice, format!("{options:?}"))]))));
    fields.push(("group", format!("\"{:?}\"", setting.group)));
    fields.push(("description", format!("{doc:?}")));
    (name, object(fields))
}

fn preset(preset: &Preset) -> (&'static str, String) {
    (preset.name, object(preset.values.iter().map(|&(name, each)| (name, value(each)))))
}

fn effect(schema: &Schema) -> (&'static str, String) {
    let fields = [
        ("needsPicture", schema.needs_picture.to_string()),
        ("params", object(schema.params.iter().map(param))),
        ("presets", object(schema.presets.iter().map(preset))),
    ];
    (schema.name, object(fields))
}

fn main() {
    println!("{}", object(schemas().iter().map(effect)));
}
