use motefx::{
    ErrorCode, Result,
    import::obj::import_obj,
    packed::{pack, unpack},
    passes::plan::{Import, Plan, ShaderData},
};
use proptest::prelude::*;
use serde_json::json;

const ISF: &str = r#"/*{ "INPUTS": [{ "NAME": "inputImage", "TYPE": "image" }, { "NAME": "level", "TYPE": "float", "DEFAULT": 0.5 }],
  "PASSES": [{ "TARGET": "small", "WIDTH": "max(floor($WIDTH * $level), 1.0)", "PERSISTENT": true }, {}] }*/
#define TWICE(x) (x + x)
float shift = TIME, other;
float round(float x) { return x > 0 ? 1 : x; }
void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) * round(level) / 2; }
"#;
const GLSL_PIECES: &str = "void main mainImage transition max discard BUFFER_0 iChannel0 vec4 float int uniform varying out const if for return round x TIME gl_FragColor rgb 0 \
    1 2.5 1e- ( ) [ ] { } ; , = + - ? : . # define /* */ // \\ \n \u{e9} \"";
const OBJ_PIECES: &str =
    "v f vn 1 2 3 -1 0 1/2/3 1e308 -1e308 nan 9223372036854775807 -9223372036854775808 # \\ \n \n \n";

fn import_shader(fragment: &str, vertex: Option<&str>) -> Result<ShaderData> {
    Ok(motefx::import::import_shader(fragment, vertex)?.data)
}

fn repaired_fragment(shader: &ShaderData) -> &str {
    &shader.code.repaired.as_ref().unwrap()[1]
}

/// As it crosses from the importer's wasm to the engine's.
fn round_trip(shader: &ShaderData) -> Plan {
    let bytes: Vec<u8> = serde_json::from_value(json!(shader)["plan"].take()).unwrap();
    unpack(&bytes).unwrap()
}

fn squeezed(source: &str) -> String {
    repaired_fragment(&import_shader(source, None).unwrap()).split_whitespace().collect()
}

#[test]
fn ints_become_floats_only_where_one_is_due() {
    let code = squeezed(
        "#define N 3\nfloat f(float a, int b) { return b; }\nvoid main() { int i = 7 / 2; float x = i + 1; \
         for (int k = 0; k < N; k++) x += f(k, k) * N + max(x, 0) + float(max(i, 0)); }",
    );
    for expected in [
        "returnfloat(b);",
        "inti=7/2;",
        "floatx=float(i+1);",
        "k<N;",
        "f(float(k),k)*float(N)+max(x,float(0))+float(max(i,0))",
    ] {
        assert!(code.contains(expected), "{expected} in {code}");
    }
}

#[test]
fn ints_become_uints_but_not_across_a_shift() {
    let code =
        squeezed("void main() { ivec2 i; uvec2 v; uint u = i[1]; u = v.x - 1; int n = i.x; n = n >> u; u = u * n; }");
    assert!(code.contains("uintu=mfx_uint(i[1]);u=v.x-uint(1);intn=i.x;n=n>>u;u=u*uint(n);"), "{code}");
}

#[test]
fn only_a_shader_that_can_never_show_is_refused_for_its_alpha() {
    let refusal = |body: &str| {
        let inputs = r#"[{"NAME": "ink", "TYPE": "color"}, {"NAME": "photo", "TYPE": "image"}]"#;
        let header = format!(r#"/*{{"INPUTS": {inputs}, "PASSES": [{{"TARGET": "past", "PERSISTENT": true}}]}}*/"#);
        let source = format!("{header}\nvoid lift(inout vec4 any) {{ any.a = 1.; }}\nvoid main() {{ {body} }}");
        import_shader(&source, None).err().map(|refusal| refusal.to_string())
    };
    for body in [
        "gl_FragColor.rgb = vec3(1);",
        "gl_FragColor = vec4(max(ink.rgb, 1.), 0.0);",
        "vec4 clear = vec4(0); vec4 c = clear; if (ink.a > 0.) c.xy = mix(clear.rg, ink.rg, ink.a); gl_FragColor = c;",
        "gl_FragColor = IMG_THIS_PIXEL(photo) * vec4(1, 0, 0, 1) * (1. - vec4(ink.rg, 1., 1.));",
        "vec4 c = IMG_THIS_PIXEL(past); c.r = 1.; c = c * TIME + .9 * IMG_NORM_PIXEL(past, ink.xy); gl_FragColor = c;",
    ] {
        assert!(refusal(body).is_some_and(|message| message.starts_with("Line 3: the alpha")), "{body}");
    }
    for body in [
        "gl_FragColor.rgb = vec3(1); gl_FragColor.w = 1.;",
        "gl_FragColor = vec4(0); gl_FragColor[3] = 1.;",
        "gl_FragColor = vec4(0); gl_FragColor += ink;",
        "gl_FragColor = vec4(0) + 1.;",
        "gl_FragColor = vec4(0, 0, 0, 1. - 0.);",
        "gl_FragColor = vec4(ink.rgb, max(ink.a, 0.));",
        "gl_FragColor = gl_FragCoord;",
        "{ vec4 ink = vec4(0); } gl_FragColor = ink;",
        "vec4 c = vec4(0); lift(c); gl_FragColor = c;",
        "vec4 c = vec4(0); vec4 d = c; c = ink; d = c; gl_FragColor = d;",
        "vec4 c = vec4(0);\n#define SHOW c.a = 1.\nSHOW; gl_FragColor = c;",
        "gl_FragColor = IMG_THIS_PIXEL(past) * .9 + IMG_THIS_PIXEL(photo);",
        "gl_FragColor = IMG_THIS_PIXEL(past); if (TIME < 1.) gl_FragColor = ink;",
        "gl_FragColor = IMG_THIS_PIXEL(past).rgbr;",
        "gl_FragColor = vec4(1, 1, 1, 0) * mat4(ink, ink, ink, ink);",
        "gl_FragColor = vec4(0) * -1. + 1.;",
        "gl_FragColor = TIME > 1. ? ink : ink * 0.;",
        "vec4 c = vec4(1, 1, 1, 0); gl_FragColor = vec4(1, c);",
        "vec4 c = vec4(0); gl_FragColor = 2. * c++ + c;",
        "\n#define MORE 1. + ink\ngl_FragColor = vec4(0) * MORE;",
        "\n#define MORE(x) 1. + x\ngl_FragColor = vec4(0) * MORE(ink);",
    ] {
        assert_eq!(refusal(body), None, "{body}");
    }
}

#[test]
fn the_entry_point_tells_the_format_whatever_the_helpers_are_called() {
    let is_transition = |source| import_shader(source, None).unwrap().plan.transition.is_some();
    assert!(is_transition(
        "vec4 mainImage(vec2 p) { return vec4(1); } vec4 transition(vec2 p) { return mainImage(p); }"
    ));
    assert!(!is_transition("vec4 transition(vec2 p) { return vec4(1); } void mainImage(out vec4 c, vec2 p) {}"));
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let clean = import_shader(ISF, None).unwrap().code.as_written;
    for variant in [
        format!("\u{feff}{ISF}"),
        ISF.replace('\n', "\r\n"),
        ISF.replace('\n', "\r"),
        ISF.replace("other;", "other; // caf\u{fffd}"),
    ] {
        assert_eq!(import_shader(&variant, None).unwrap().code.as_written, clean);
    }
}

#[test]
fn refusals_name_their_cause() {
    let passes = format!("/*{{\"PASSES\":[{}{{}}]}}*/ void main() {{}}", "{},".repeat(32));
    for (source, code, cause) in [
        (&*ISF.replace("\"float\"", "\"cube\""), ErrorCode::Shader, "cube"),
        (&ISF.replace("\"PERSISTENT\": true", "\"PERSISTENT\" true"), ErrorCode::Shader, "Line 2: the ISF header"),
        (&ISF.replace("floor", "tan"), ErrorCode::Shader, "buffer size"),
        ("vec2 mainSound(int at, float time) { return vec2(0); }", ErrorCode::Shader, "sound"),
        ("uniform samplerCube sky; void main() {}", ErrorCode::Shader, "cube maps"),
        ("{ \"layers\": [] }", ErrorCode::Shader, "not a Shadertoy work"),
        ("shopping list", ErrorCode::Shader, "no main()"),
        (&passes, ErrorCode::Limit, "32 passes"),
        (&" ".repeat(500_001), ErrorCode::Limit, "500000 bytes"),
    ] {
        let refusal = import_shader(source, None).err().unwrap();
        assert!(refusal.code() == code && refusal.message().contains(cause), "{refusal:?}");
    }
}

#[test]
fn a_typo_in_the_header_or_the_entry_gives_its_line() {
    let source = r#"// A credit
/*{ "DESCRIPTION": "a { and a \" in text", "INPUTS": [
  { "NAME": "level", "TYPE": "float", "LABEL": "How much" },
  { "NAME": "tint", "TYPE": "color" } ],
  "PASSES": [{},
    { "WIDTH": "$WIDTH / 2" }] }*/
void helper() {}
void main() { gl_FragColor = tint; }"#;
    assert_eq!(import_shader(source, None).unwrap().info.params["level"].label.as_deref(), Some("How much"));
    for (right, wrong, line) in [
        ("float", "flaot", 3),
        ("\"NAME\": \"tint", "\"NAEM\": \"tint", 4),
        ("\"tint\"", "\"level\"", 4),
        ("$WIDTH", "$WITDH", 6),
        ("main", "mian", 8),
    ] {
        let message = import_shader(&source.replace(right, wrong), None).unwrap_err().to_string();
        assert!(message.starts_with(&format!("Line {line}: ")), "{message}");
    }
    assert!(import_shader("\nvoid mian() {}", None).unwrap_err().message().starts_with("Line 2: "));
}

#[test]
fn a_header_may_have_trailing_commas_and_comments() {
    let source = r#"/*{ "CREDIT": "http://a.b/{,}", // By whom, and {why}
  "INPUTS": [
    { "NAME": "level", "TYPE": "float", "LABEL": "a,]", "DEFAULT": 0.25, },
    { "NAME": "tint", "TYPE": "color", "DEFAULT": [1, 0, 0, 1,], },
  ],
}*/ void main() { gl_FragColor = tint; }"#;
    let level = &import_shader(source, None).unwrap().info.params["level"];
    assert_eq!((level.label.as_deref(), &level.default), (Some("a,]"), &0.25.into()));
    assert!(import_shader(&source.replace("color", "colour"), None).unwrap_err().message().starts_with("Line 4: "));
}

#[test]
fn a_comment_that_only_starts_with_a_brace_is_no_header() {
    let shadertoy = "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }";
    let canvas = "uniform float size; void main() { gl_FragColor = vec4(size); }";
    for comment in ["/* {c} 2020 */", "/*{c} INPUTS: none*/", r#"/* {"by": "me"} */"#, "/*{}*/"] {
        assert_eq!(squeezed(&format!("{comment}{shadertoy}")), squeezed(shadertoy), "{comment}");
    }
    for code in [canvas, ISF] {
        assert_eq!(squeezed(&format!("/* {{c}} 2020 */ {code}")), squeezed(code));
    }
    for typo in [r#"/*{ INPUTS: [] }*/"#, r#"/*{ "CREDIT" "me" }*/"#] {
        assert!(import_shader(&format!("{typo}{canvas}"), None).unwrap_err().message().contains("ISF header"));
    }
}

#[test]
fn a_value_that_an_input_cannot_have_is_an_error_on_its_line() {
    let import = |kind: &str, keys: &str| {
        let inputs = format!("[{{ \"NAME\": \"a\", \"TYPE\": \"{kind}\",\n{keys} }}]");
        import_shader(&format!("/*{{\n\"INPUTS\": {inputs} }}*/ void main() {{}}"), None)
    };
    for (kind, keys, cause) in [
        ("float", r#""DEFAULT": "abc""#, "DEFAULT"),
        ("float", r#""DEFAULT": [1, 2]"#, "DEFAULT"),
        ("float", r#""MAX": {}"#, "MAX"),
        ("bool", r#""DEFAULT": "maybe""#, "DEFAULT"),
        ("color", r#""DEFAULT": "red""#, "DEFAULT"),
        ("color", r#""DEFAULT": [1, "x", 0, 1]"#, "DEFAULT"),
        ("point2D", r#""DEFAULT": 1"#, "DEFAULT"),
        ("float", r#""MIN": 1, "MAX": 0"#, "MIN"),
        ("float", r#""MIN": 1, "MAX": 0.5, "DEFAULT": 0.25"#, "MIN"),
        ("point2D", r#""MIN": 2, "MAX": [3, 1]"#, "MIN"),
        ("long", r#""MIN": 9, "MAX": 1, "DEFAULT": 5"#, "MIN"),
        ("point2D", r#""MIN": [0, 2], "MAX": [3, 1]"#, "MIN"),
    ] {
        let message = import(kind, keys).unwrap_err().to_string();
        assert!(message.starts_with(&format!("Line 3: The {cause} of a ")), "{message}");
    }
    // As real files have them.
    for (kind, keys, default) in [
        ("float", r#""DEFAULT": "0.25""#, 0.25.into()),
        ("bool", r#""DEFAULT": "False""#, false.into()),
        ("long", r#""VALUES": ["Pass", "Reject"], "DEFAULT": "Reject""#, 1.0.into()),
    ] {
        assert_eq!(import(kind, keys).unwrap().info.params["a"].default, default, "{keys}");
    }
}

#[test]
fn deep_and_long_input_neither_overflows_nor_stalls() {
    for piece in [
        "(",
        "{",
        "x?",
        "-",
        "x=",
        "f(",
        "x[",
        "a,",
        "float x;",
        "1+",
        "/*",
        "uniform ",
        "float y=1;",
        "#define a a\n",
        "for(",
        "for(;;)",
        "float max(float a){}",
        "sampler2D a,",
        "gl_FragColor=vec4(",
        "gl_FragColor=vec4(0);",
        "gl_FragColor=((((0.))))*0.*0.*0.*0.;",
    ] {
        let source = format!("void main(){{}} float x={}", piece.repeat(400_000 / piece.len()));
        assert!(
            import_shader(&source, None).map_or(true, |shader| repaired_fragment(&shader).len() < 20 * source.len())
        );
    }
}

#[test]
fn a_plan_survives_as_json_and_a_part_of_one_is_refused() {
    let passes = ["over", "add", "screen", "max"]
        .map(|blend| format!(r#"{{ "DRAW": "points", "COUNT": "$WIDTH", "BLEND": "{blend}" }}"#))
        .join(",");
    let rate = "floor(1) + ceil(2) - round(3) * abs(4) / sqrt(5) + min(6, max(7, pow(8.5, $period)))";
    let ours = format!(
        r#"/*{{ "MOTEFX": 1, "INPUTS": [{{ "NAME": "period", "TYPE": "float" }}, {{ "NAME": "wave", "TYPE": "audio" }}],
        "CLOCKS": [{{ "NAME": "flow", "RATE": "{rate}" }}], "PASSES": [{passes}] }}*/ void main() {{}}"#
    );
    let shadertoy = "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) * iTime; }";
    for source in [ISF, &ours, shadertoy, "vec4 transition(vec2 p) { return getToColor(p); }"] {
        let shader = import_shader(source, None).unwrap();
        assert_eq!(format!("{:?}", round_trip(&shader)), format!("{:?}", shader.plan));
        let bytes = pack(&shader.plan);
        let is_plan = |bytes: &[u8]| unpack::<Plan>(bytes).is_ok();
        assert!((0..bytes.len()).all(|end| !is_plan(&bytes[..end])));
        assert!(!is_plan(&[&bytes[..], &[0]].concat()));
    }
}

#[test]
fn an_input_of_sound_is_a_picture_that_the_player_makes() {
    let inputs = r#"[{ "NAME": "bands", "TYPE": "audioFFT", "MAX": 16 }, { "NAME": "gain", "TYPE": "float" }]"#;
    let shader = import_shader(&format!(r#"/*{{ "INPUTS": {inputs} }}*/ void main() {{}}"#), None).unwrap();
    assert_eq!(shader.imports, [Import::Spectrum(16)]);
    assert_eq!((shader.info.params.len(), shader.info.needs_picture), (1, false));
}

#[test]
fn our_additions_to_isf_are_checked_and_read_only_when_asked_for() {
    let import = |version: &str, rest: &str| {
        let inputs = r#""INPUTS": [{ "NAME": "size", "TYPE": "float", "MAX": 2 }]"#;
        import_shader(&format!("/*{{ {version} {inputs}, {rest} }}*/ void main() {{ gl_FragColor = vec4(1); }}"), None)
    };
    for (rest, cause) in [
        (r#""PRESETS": { "big": { "size": 3 } }"#, "big gives size"),
        (r#""PRESETS": { "big": { "sise": 1 } }"#, "big gives sise"),
        (r#""PRESETS": { "Big one": {} }"#, "one word"),
        (r#""CLOCKS": [{ "NAME": "flow" }]"#, "a RATE"),
        (r#""CLOCKS": [{}, {}, {}, {}, {}]"#, "4 clocks"),
        (r#""PASSES": [{ "DRAW": "points" }]"#, "a COUNT"),
        (r#""PASSES": [{ "BLEND": "burn" }]"#, "BLEND"),
    ] {
        assert!(import(r#""MOTEFX": 1,"#, rest).unwrap_err().message().contains(cause), "{rest}");
        assert!(import("", rest).is_ok(), "{rest}");
    }
    assert!(import(r#""MOTEFX": 2,"#, r#""PRESETS": {}"#).unwrap_err().message().contains("newer"));
}

fn soup(pieces: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces.split(' ').collect::<Vec<_>>()), 0..120)
        .prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 1500, ..crate::seeded() })]

    #[test]
    fn a_formula_gives_what_its_arithmetic_does(a in 0.1f32..20.0, b in -4f32..4.0) {
        let size = "pow($WIDTH, $HEIGHT) + -sqrt(abs($HEIGHT)) * max(round(2.5), ceil(.1)) / 2";
        let source = format!("/*{{ \"PASSES\": [{{ \"WIDTH\": \"{size}\" }}] }}*/ void main() {{ gl_FragColor = vec4(1); }}");
        let plan = import_shader(&source, None).unwrap().plan;
        let got = plan.passes[0].width.as_ref().unwrap().value(&|index| [a, b][index]);
        prop_assert!((got + b.abs().sqrt() * 1.5 - a.powf(b)).abs() < 1e-5 * (1.0 + a.powf(b)));
    }

    #[test]
    fn no_text_panics_the_shader_importer(noise in soup(GLSL_PIECES), cut in 0..ISF.len(), gap in 0..30usize) {
        let spliced = format!("{}{noise}{}", &ISF[..cut], &ISF[(cut + gap).min(ISF.len())..]);
        for source in [format!("void main(){{}} {noise}"), noise.replace(' ', ""), spliced] {
            match import_shader(&source, Some(&noise)) {
                Ok(shader) => prop_assert!(shader.code.as_written[1].contains("void mfx_start()")),
                Err(refusal) => prop_assert!(refusal.message().len() > 20),
            }
        }
    }

    #[test]
    fn no_work_panics_the_shader_importer(noise in soup(GLSL_PIECES), tabs in prop::collection::vec((0..4usize, 255..262, 0..6usize, -1..6), 0..8)) {
        let tab = |&(kind, id, input, channel): &(usize, i32, usize, i32)| json!({
            "type": (["image", "buffer", "buffer", "common"][kind]),
            "code": format!("iChannel0 iChannel3 {noise}"),
            "outputs": [{ "id": id }],
            "inputs": [{ "id": id + channel, "channel": channel, "src": if id % 2 == 0 { "3083c722c0" } else { "" },
                "ctype": (["buffer", "buffer", "texture", "texture", "keyboard", "video"][input]) }],
        });
        let work = json!({ "renderpass": tabs.iter().map(tab).collect::<Vec<_>>() });
        if let Ok(shader) = import_shader(&work.to_string(), None) {
            prop_assert_eq!(format!("{:?}", round_trip(&shader)), format!("{:?}", shader.plan));
        }
    }

    #[test]
    fn no_bytes_panic_the_model_importer(noise in soup(OBJ_PIECES), bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        let lines = noise.replace(" v ", "\nv 1 2 ").replace(" f ", "\nf 1 2 ");
        if let Ok(mesh) = import_obj(&[b"v 0 0 0\nv 1 0 0\nv 0 1 0\n", lines.as_bytes(), &bytes].concat()) {
            prop_assert!(mesh.places.iter().all(|place| place.length() <= 1.001));
            prop_assert!(mesh.triangles.iter().flatten().all(|&corner| (corner as usize) < mesh.places.len()));
        }
    }
}
