//! Reading scene documents of every format.

use motefx::{
    ErrorCode, Value,
    document::{Document, Overrides, PictureRef},
};
use serde_json::{Value as Json, json};

pub fn with(mut base: Json, more: Json) -> Json {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

fn parse(scene: Json) -> motefx::Result<Document> {
    Document::parse(with(json!({ "motefx": 1, "layers": [{ "effect": "orb" }] }), scene).to_string())
}

fn written(scene: Json) -> Json {
    json!(parse(scene).unwrap())
}

/// Whether all that `part` has is in `whole`.
fn contains(whole: &Json, part: &Json) -> bool {
    match (whole, part) {
        (Json::Object(_), Json::Object(part)) => part.iter().all(|(name, it)| contains(&whole[name], it)),
        (Json::Array(whole), Json::Array(part)) => {
            whole.len() == part.len() && whole.iter().zip(part).all(|(whole, part)| contains(whole, part))
        }
        (Json::Number(whole), Json::Number(part)) => whole.as_f64() == part.as_f64(),
        _ => whole == part,
    }
}

#[track_caller]
fn assert_contains(whole: &Json, part: Json) {
    assert!(contains(whole, &part), "{whole}\nlacks some of\n{part}");
}

fn settings() -> Json {
    json!({ "aspect": "9:16", "backdrop": "checked", "fit": "contain", "seed": -2.5, "speed": 4, "trigger": "hover", "behind": true })
}

fn shader() -> Json {
    json!({
        "effect": "shader", "preset": null, "blend": "add", "opacity": 0.5, "code": "void main() {}", "draft": "x", "isHeld": true,
        "params": { "at": [1, 2], "on": true, "ink": "#00ff0080", "n": 0.30000000000000004 },
    })
}

fn file() -> Json {
    json!({ "id": "1-a", "name": "a.png", "data": "data:image/png;base64,AAE=" })
}

#[test]
fn every_field_of_format_1_has_its_place() {
    let old = with(settings(), json!({ "picture": with(file(), json!({ "kind": "file" })), "layers": [shader()] }));
    let steps = json!([{ "picture": { "kind": "file", "id": "1-a" } }]);
    let present = with(settings(), json!({ "motefx": 4, "steps": steps, "files": [file()], "layers": [shader()] }));
    assert_contains(&written(old.clone()), present);
    assert_eq!(parse(old).unwrap().files[0].bytes().unwrap(), Some(vec![0, 1]));

    let picture = json!({ "kind": "url", "url": "https://example.com/a.png" });
    assert_contains(
        &written(json!({ "picture": picture })),
        json!({ "steps": [{ "picture": picture }], "behind": false }),
    );
    assert_contains(
        &written(json!({ "picture": picture, "layers": [{ "effect": "haze" }] })),
        json!({ "behind": true }),
    );

    let words = json!({ "kind": "text", "text": "Hi", "size": 96, "color": "#ffffff" });
    let shown = written(json!({ "picture": words, "layers": [{ "effect": "haze" }] }));
    assert_contains(
        &shown["steps"][0]["words"],
        json!({ "text": "Hi", "size": 9.6, "color": "#ffffff", "isShown": true }),
    );
    assert_eq!(written(json!({ "picture": words }))["steps"][0]["words"]["isShown"], false);
}

#[test]
fn a_saved_scene_keeps_every_field_and_reads_back_the_same() {
    let orb = &written(json!({}))["layers"][0]["params"];
    let keys = json!({ "n": [{ "time": 0.25, "value": 1, "easing": "step-end" }] });
    let tuning = json!({ "preset": "classic", "params": orb });
    let earlier = json!({ "orb": { "preset": null, "params": orb, "tuned": with(tuning.clone(), json!({ "older": [tuning] })) } });
    let layer = with(
        shader(),
        json!({ "keys": keys, "spare": { "params": { "a number 1": 2 }, "keys": keys }, "earlier": earlier }),
    );
    let words = json!({ "text": "Hi", "size": 20, "color": "#ffffff80", "isShown": false });
    let sources = json!({
        "steps": [{ "picture": { "kind": "sample", "art": "sea" }, "words": words, "hold": 1.5, "isMuted": true }],
        "to": { "kind": "file", "id": "1-a" },
        "mask": { "kind": "url", "url": "masks/a b.png", "medium": "video" },
        "length": 7, "loops": false, "sound": "song", "layers": [layer],
        "files": [file(), { "id": "song", "name": "b.mp3", "seconds": 7, "url": "https://example.com/b.mp3" }],
    });
    for format in [2, 3] {
        let saved = with(settings(), sources.clone());
        let document = parse(with(saved.clone(), json!({ "motefx": format }))).unwrap();
        assert_contains(&json!(document), with(saved, json!({ "motefx": 4 })));
        assert_eq!(Document::parse(json!(document).to_string()).unwrap(), document);
    }
}

#[test]
fn a_box_and_a_clip_read_back_the_same_also_as_the_tag_spells_them() {
    let keys = json!({ "box": [{ "time": 1, "value": [0.5, -0.25, 0.1, 2], "easing": "linear" }] });
    let layers = json!([
        { "effect": "orb", "box": [0.6, 0, 0.4, 0.4], "clip": "source", "clipInvert": true },
        { "effect": "aurora", "clip": { "kind": "url", "url": "logo.svg" }, "keys": keys },
    ]);
    let document = parse(json!({ "motefx": 4, "layers": layers })).unwrap();
    assert_contains(&json!(document), json!({ "layers": layers }));
    assert_eq!(Document::parse(json!(document).to_string()).unwrap(), document);
    let typed = json!({ "effect": "orb", "box": "60% 0 40% 40%", "clip": " Source", "clip-invert": true });
    assert_eq!(parse(json!({ "motefx": 4, "layers": [typed] })).unwrap().layers[0], document.layers[0]);
}

#[test]
fn one_written_by_hand_gets_its_presets_values_with_numbers_clamped_and_notes_dropped() {
    let layer = json!({ "effect": "explode", "preset": "ash", "opacity": 7, "params": { "wind": 99, "ember": "#FF0000" }, "note": 1 });
    let scene = written(json!({ "layers": [layer], "$schema": "a" }));
    let params = json!({ "wind": 2, "ember": "#ff0000", "ash": 1, "fade": 1 });
    assert_contains(&scene["layers"][0], json!({ "opacity": 1, "blend": "normal", "params": params }));
    assert_contains(&scene, json!({ "$schema": null, "layers": [{ "note": null, "params": { "progress": null } }] }));
}

#[test]
fn a_file_as_people_type_and_save_it_is_the_same_as_a_clean_one() {
    let clean = r##"{ "motefx": 3, "fit": "contain", "loops": false, "layers": [{ "effect": "orb", "preset": "classic",
        "blend": "screen", "params": { "color1": "#ff6347", "size": 0.25 } }] }"##;
    let typed =
        "\u{feff}// A hero\r\n{ \"MoteFX\": \"3\", \"Fit\": \" Contain\", \"loops\": \"False\", \"length\": null,\r\n
        \"LAYERS\": [{ \"effect\": \"ORB\", \"preset\": \"Classic\", /* lighter */ \"blend\": \"Screen\",
        \"params\": { \"Color-1\": \"tomato\", \"SIZE\": \"0.25\", }, }, ] }";
    assert_eq!(Document::parse(typed).unwrap(), Document::parse(clean).unwrap());
}

#[test]
fn a_parameter_that_is_newer_than_a_saved_look_starts_neutral_in_it() {
    let mut saved = written(json!({}))["layers"][0]["params"].clone();
    let body = saved.as_object_mut().unwrap().remove("body").unwrap();
    let body_with = |params| {
        written(json!({ "layers": [{ "effect": "orb", "params": params }] }))["layers"][0]["params"]["body"].clone()
    };
    saved.as_object_mut().unwrap().retain(|_, value| value != "none");
    let given = with(saved.clone(), json!({ "body": 0.5 }));
    assert_eq!([body, body_with(saved), body_with(json!({ "size": 0.2 })), body_with(given)], [1.0, 0.0, 1.0, 0.5]);
}

#[test]
fn a_saved_look_outlasts_its_preset() {
    let params = with(written(json!({}))["layers"][0]["params"].clone(), json!({ "size": 0.07 }));
    let scene = written(json!({ "layers": [{ "effect": "orb", "preset": "since removed", "params": params }] }));
    assert_contains(&scene["layers"][0], json!({ "preset": null, "params": params }));
}

#[test]
fn a_damaged_scene_is_refused_with_the_field_at_fault() {
    let orb = |more| json!({ "layers": [with(json!({ "effect": "orb" }), more)] });
    let step = |step| json!({ "motefx": 3, "steps": [step] });
    let url = |url| step(json!({ "picture": { "kind": "url", "url": url } }));
    let track = |times: std::ops::Range<u32>| times.map(|time| json!({ "time": time, "value": 1 })).collect::<Vec<_>>();
    for (scene, cause) in [
        (json!({ "layers": null }), "layers must be a list of 1 to 8"),
        (json!({ "layers": vec![json!({ "effect": "orb" }); 9] }), "layers must be a list of 1 to 8"),
        (json!({ "layers": [null] }), "layers.0 is missing"),
        (json!({ "layers": [{ "effect": "fog" }] }), "layers.0.effect is \"fog\", not one of explode, orb"),
        (json!({ "layers": [{ "effect": "shader" }] }), "layers.0.code is missing"),
        (orb(json!({ "preset": "clasic" })), "layers.0.preset is \"clasic\", not one of"),
        (orb(json!({ "params": { "sise": 1 } })), "params.sise is not a parameter of orb"),
        (orb(json!({ "params": { "size": 1, "Size": 2 } })), "params.Size is given twice"),
        (orb(json!({ "params": { "size": "0,5" } })), "params.size is \"0,5\", not a number"),
        (orb(json!({ "params": { "glass": "redish" } })), "params.glass is \"redish\", not a CSS colour"),
        (orb(json!({ "params": [1] })), "params is a list, not an object"),
        (orb(json!({ "parms": {} })), "layers.0.parms is not a field. Use \"params\""),
        (orb(json!({ "size": 1 })), "layers.0.size belongs in its params"),
        (orb(json!({ "earlier": { "shader": {} } })), "earlier.shader.code is missing"),
        (orb(json!({ "keys": { "sise": track(0..1) } })), "keys.sise is not a parameter of orb"),
        (orb(json!({ "keys": { "glass": track(0..1) } })), "keys.glass.0.value is 1, not a CSS colour"),
        (orb(json!({ "keys": { "size": ([track(1..2), track(1..2)].concat()) } })), "size is not in order of time"),
        (orb(json!({ "keys": { "size": track(0..300), "rate": track(0..300) } })), "layers.0 has more than 400 keys"),
        (orb(json!({ "box": [60, 0, 40, 40] })), "layers.0.box is a list, not left, top, width and height"),
        (orb(json!({ "keys": { "box": track(0..1) } })), "keys.box.0.value is 1, not left, top"),
        (orb(json!({ "clip": "logo.png" })), "layers.0.clip must be \"source\" or a picture"),
        (orb(json!({ "clip": { "kind": "file", "id": "a" } })), "layers.0.clip has an id that is not among its files"),
        (orb(json!({ "clip": { "kind": "url", "url": "file:///a.png" } })), "url does not start with http or https"),
        (json!({ "box": [0, 0, 1, 1] }), "box belongs in a layer"),
        (json!({ "fit": "stretch" }), "fit is \"stretch\", not one of cover"),
        (json!({ "steps": [] }), "steps belongs in a later format than 1"),
        (json!({ "picture": { "kind": "file", "id": "", "name": "", "data": "https://a" } }), "data is not a data URL"),
        (json!({ "motefx": 3, "lenght": 2 }), "lenght is not a field. Use \"length\""),
        (json!({ "motefx": 2, "to": { "kind": "file", "id": "a" } }), "to has an id that is not among its files"),
        (json!({ "motefx": 3, "sound": "a" }), "sound has an id that is not among its files"),
        (json!({ "motefx": 3, "files": [file(), file()] }), "files.1 has the id of an earlier file"),
        (json!({ "motefx": 3, "steps": vec![json!({}); 101] }), "steps must be a list of 1 to 100"),
        (step(json!({ "picture": { "kind": "file", "id": "a" } })), "steps.0 has an id that is not among its files"),
        (step(json!({ "text": "Hi" })), "steps.0.text belongs in its words"),
        (step(json!({ "words": { "text": "a".repeat(501) } })), "text is longer than 500 characters"),
        (url("file:///a.png"), "url does not start with http or https"),
        (url(" java\nscript:alert(1)"), "url does not start with http or https"),
        (url("C:\\a.png"), "url does not start with http or https"),
        (json!({ "motefx": 5 }), "from a newer motefx (format 5)"),
        (json!({ "motefx": null }), "not a motefx scene"),
    ] {
        let error = parse(scene).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(error.code(), ErrorCode::Scene);
    }
}

#[test]
fn text_that_is_not_json_is_refused_with_its_line() {
    for (bytes, cause) in [
        (&b"{\n  \"motefx\": 3\n  \"layers\": []\n}"[..], "at line 3 column 3"),
        (b"/* a\nb */ { \"motefx\": 3, \"layers\": [", "may have been cut short (EOF while parsing a list at line 2"),
        (b"{\n\"motefx\": 3,\n\"note\": \"caf\xe9\" }", "line 3 is not UTF-8"),
        (b"{ \"motefx\": 3, \"seed\": 1, \"seed\": 2 }", "seed is given twice"),
        (&b"[".repeat(100_000), "recursion limit"),
    ] {
        let error = Document::parse(bytes).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_relative_url_is_kept_as_it_is() {
    for url in ["a.png", "./a:b.png", "../a.png?v=1:2", "/a.png", "HTTPS://example.com/a.png"] {
        let document = parse(json!({ "motefx": 3, "to": { "kind": "url", "url": url } })).unwrap();
        assert_eq!(document.to, Some(PictureRef::Url { url: url.into(), medium: None }));
    }
}

#[test]
fn overrides_win_over_the_bottom_layer_and_keep_what_they_do_not_name() {
    let keys = json!({ "wind": [{ "time": 0, "value": 1 }], "opacity": [{ "time": 0, "value": 1 }] });
    let layer = json!({ "effect": "explode", "preset": "dust", "params": { "duration": 7 }, "keys": keys });
    let original = parse(json!({ "layers": [layer] })).unwrap();
    let applied = |overrides: Overrides| {
        let mut document = original.clone();
        document.apply(&overrides).map(|()| document.layers.remove(0))
    };
    let params = vec![("Wind".into(), "0.5".into())];
    let look = applied(Overrides { preset: Some("ASH".into()), params, ..Default::default() }).unwrap().look;
    assert_eq!(["duration", "wind", "ash"].map(|name| look.params[name].clone()), [7.0, 0.5, 1.0].map(Value::from));
    assert_eq!(look.keys.keys().collect::<Vec<_>>(), ["opacity"]);

    let effect = |name: &str| Overrides { effect: Some(name.into()), ..Default::default() };
    assert_eq!(applied(effect("Explode")).unwrap(), original.layers[0]);
    let haze = applied(effect("haze")).unwrap();
    assert_eq!((&*haze.effect, haze.look.preset, haze.look.keys.len()), ("haze", None, 1));
    assert_eq!(applied(effect("fog")).unwrap_err().code(), ErrorCode::UnknownEffect);
    let wrong = Overrides { params: vec![("wind".into(), "fast".into())], ..Default::default() };
    assert_eq!(applied(wrong).unwrap_err().code(), ErrorCode::InvalidValue);
}

#[test]
fn half_an_emoji_that_a_browser_saved_still_opens() {
    let json = r#"{ "motefx": 3, "layers": [{ "effect": "haze" }],
        "steps": [{ "words": { "text": "\ud83d\ude00 \\ud83d \ude00 \ud83d" } }] }"#;
    assert_eq!(Document::parse(json).unwrap().steps[0].words.text, "😀 \\ud83d \u{fffd} \u{fffd}");
}

#[test]
fn a_scene_that_names_no_length_is_as_long_as_its_sound() {
    let length = |field: &str| {
        let sound = r#""sound": "a", "files": [{ "id": "a", "name": "a.wav", "seconds": 6 }]"#;
        let json = format!(r#"{{ "motefx": 3, {field} {sound}, "layers": [{{ "effect": "orb" }}] }}"#);
        Document::parse(json).unwrap().length
    };
    assert_eq!(["", r#""length": null,"#, r#""length": 2,"#].map(length), [Some(6.0), None, Some(2.0)]);
}

#[test]
fn a_name_from_the_tag_is_not_ignored() {
    for (scene, layer, place) in [
        (r#""steps": [{ "src": "a.jpg" }],"#, "", "steps.0.src"),
        (r#""steps": [{ "interval": 2 }],"#, "", "steps.0.interval"),
        (r#""text": "Hi","#, "", "text"),
        (r#""duration": 2,"#, "", "duration"),
        ("", r#""keyframes": [],"#, "layers.0.keyframes"),
    ] {
        let json = format!(r#"{{ "motefx": 3, {scene} "layers": [{{ {layer} "effect": "orb" }}] }}"#);
        let message = Document::parse(json).unwrap_err().to_string();
        assert!(message.contains(&format!("{place} belongs in")), "{message}");
    }
}

#[test]
fn colors_is_a_list_or_text_and_a_single_colour_wins_over_it() {
    let with_colors =
        |colors| json!({ "layers": [{ "effect": "gradient", "params": { "color2": "blue", "Colors": colors } }] });
    let palette = json!({ "color1": "#ff0000", "color2": "#0000ff", "color3": "#008000", "color4": "none" });
    for colors in [json!(["red", "gold", "rgb(0, 128, 0)"]), json!("red gold,rgb(0, 128, 0)")] {
        assert_contains(&written(with_colors(colors))["layers"][0]["params"], palette.clone());
    }
    for colors in [json!([]), json!("red, nonsense"), json!("red ".repeat(9)), json!(1)] {
        assert!(parse(with_colors(colors)).unwrap_err().to_string().contains("layers.0.params.Colors"));
    }
}
