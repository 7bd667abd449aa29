//! What every shader format comes down to, and the GLSL that is wrapped around the user's.

use super::{
    Refusal,
    alpha::check_alpha,
    info::{EffectInfo, ParamInfo},
    isf, malformed,
    modernise::{modernise, safe_name},
    plain,
    tokens::{Token, is_name, text_at, tokenize},
    with_lf_endings, within_limit,
};
use crate::model::plan::{Image, MAX_CLOCKS, MAX_IMAGES, Plan};
use serde_json::{Map, Value, json};

const MAX_BYTES: usize = 500_000;
const MAX_INPUTS: usize = 100;
const MAX_PASSES: usize = 32;
/// The entry of a shader that writes `gl_FragColor` itself.
pub const CALL_MAIN: &str = "mfx_main();";

pub struct Input {
    pub name: String,
    pub glsl_type: String,
    pub info: ParamInfo,
}

/// A plan for the engine, and what only the script needs.
#[derive(Default)]
pub struct Shader {
    pub plan: Plan,
    pub inputs: Vec<Input>,
    /// In the order of the plan's images.
    pub image_names: Vec<String>,
    /// The paths of the pictures that it imports.
    pub files: Vec<String>,
    pub presets: Map<String, Value>,
    /// It reads varyings, and was given no vertex shader to write them.
    pub wants_vertex: bool,
    /// Its format allows one in a file beside it.
    pub may_have_vertex: bool,
}

/// What a format adds to the user's code.
#[derive(Default)]
pub struct Dialect {
    /// Globals as (type, name, value), set before any of the user's code runs.
    pub globals: Vec<(String, String, String)>,
    pub functions: &'static str,
    /// Statements that run once the globals are set.
    pub setup: &'static str,
    /// The statement that sets `mfx_color`.
    pub entry: String,
}

pub fn import_shader(fragment: &str, vertex: Option<&str>) -> Result<Shader, Refusal> {
    within_limit(fragment.len().max(vertex.map_or(0, str::len)), MAX_BYTES, "bytes for a shader")?;
    let (fragment, vertex) = (with_lf_endings(fragment), vertex.map(with_lf_endings));
    let mut tokens = tokenize(&fragment);
    let (mut shader, dialect) = match isf::header(&tokens)? {
        Some(header) => isf::read(&header)?,
        None => plain::read(&mut tokens)?,
    };
    within_limit(shader.inputs.len(), MAX_INPUTS, "inputs")?;
    within_limit(shader.plan.passes.len(), MAX_PASSES, "passes")?;
    within_limit(shader.image_names.len(), MAX_IMAGES, "images and buffers")?;
    let names: Vec<&String> = shader.inputs.iter().map(|input| &input.name).chain(&shader.image_names).collect();
    if let Some((_, name)) = names.iter().enumerate().find(|&(at, name)| !is_name(name) || names[..at].contains(name)) {
        return malformed(format!("The name \"{name}\" is used twice, or is not a valid GLSL name."));
    }
    let clocks = ["TIME", "FRAMEINDEX", "DATE", "iTime", "iGlobalTime", "iFrame", "iDate", "u_time", "u_date"];
    let vertex_tokens = tokenize(vertex.as_deref().unwrap_or("void main(){}"));
    shader.plan.inputs = shader.inputs.len() as u8;
    if let Some(transition) = shader.plan.transition {
        shader.inputs[usize::from(transition.progress)].info.driven = true;
    }
    shader.plan.reads_time = tokens.iter().chain(&vertex_tokens).any(|token| clocks.contains(&&*token.text));
    shader.wants_vertex = vertex.is_none() && has_varyings(&tokens);
    let (declarations, setup) = host_code(&shader, &dialect);
    if dialect.entry == CALL_MAIN {
        check_alpha(&tokens, &declarations)?;
    }
    // An image may be named `a` or `x`, which must not reach into our own code.
    let undefine: String = shader.image_names.iter().map(|name| format!("#undef {}\n", safe_name(name))).collect();
    let wrap = |tokens, is_vertex, own: &str, entry: &str| {
        let known = format!("{declarations}{own}{}", dialect.functions);
        format!("{known}{}{undefine}void main(){{{setup}mfx_start();{entry}}}", modernise(tokens, &known, is_vertex))
    };
    shader.plan.fragment = wrap(tokens, false, FRAGMENT, &format!("mfx_color=vec4(0);{}{FINISH}", dialect.entry));
    shader.plan.vertex = wrap(vertex_tokens, true, VERTEX, "isf_vertShaderInit();mfx_main();");
    Ok(shader)
}

const FRAGMENT: &str = "in vec2 isf_FragNormCoord;out vec4 mfx_color;";
/// A pass that is shown or blended gives a premultiplied colour. One that only fills a buffer gives what it wrote.
const FINISH: &str =
    "if(mfx_pass.z>0.){mfx_color=clamp(mfx_color,0.,1.);mfx_color=vec4(mfx_color.rgb,1)*max(mfx_color.a,mfx_pass.w);}";
const VERTEX: &str = "out vec2 isf_FragNormCoord;void isf_vertShaderInit(){\
    isf_FragNormCoord=vec2(ivec2(50,44)>>gl_VertexID%6&1);gl_Position=vec4(isf_FragNormCoord*2.-1.,0,1);}";

fn has_varyings(tokens: &[Token]) -> bool {
    let starts_statement =
        |at: usize| at == 0 || tokens[at - 1].in_directive || matches!(text_at(tokens, at - 1), ";" | "}");
    (0..tokens.len()).any(|at| matches!(text_at(tokens, at), "varying" | "in") && starts_statement(at))
}

/// Declarations, and the statements that fill them in. Inputs are globals, so a local may have an input's name.
fn host_code(shader: &Shader, dialect: &Dialect) -> (String, String) {
    let mut declarations = format!(
        "uniform vec4 mfx_values[{}],mfx_clocks[{MAX_CLOCKS}],mfx_size,mfx_time,mfx_pass,mfx_touch;
",
        shader.inputs.len().max(1)
    );
    let inputs = shader.inputs.iter().enumerate().map(|(at, Input { name, glsl_type, info })| {
        (glsl_type.clone(), name.clone(), if info.driven { "mfx_pass.y".into() } else { format!("mfx_values[{at}]") })
    });
    let mut setup = String::new();
    for (glsl_type, name, value) in inputs.chain(dialect.globals.iter().cloned()) {
        let name = safe_name(&name);
        declarations += &format!("{glsl_type} {name};");
        setup += &format!("{name}={glsl_type}({value});");
    }
    for (at, name) in shader.image_names.iter().enumerate() {
        declarations += &format!("uniform sampler2D mfx_image{at};\n#define {} mfx_image{at}\n", safe_name(name));
    }
    (declarations, setup + dialect.setup)
}

impl Shader {
    /// Returns its index. Too many are refused before any index is used.
    pub(super) fn add_image(&mut self, name: &str, image: Image) -> u8 {
        self.image_names.push(name.into());
        self.plan.images.push(image);
        (self.plan.images.len() - 1) as u8
    }

    pub fn info(&self) -> EffectInfo {
        let params = self.inputs.iter().map(|input| (input.name.clone(), json!(input.info))).collect();
        EffectInfo { needs_picture: self.plan.needs_picture, takes_model: false, params, presets: self.presets.clone() }
    }
}
