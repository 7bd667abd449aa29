//! What every shader format comes down to, and the GLSL that is wrapped around the user's.

use super::{
    Refusal,
    alpha::check_alpha,
    formula::Formula,
    isf, malformed,
    modernise::{modernise, safe_name},
    plain,
    tokens::{Token, is_name, text_at, tokenize},
    with_lf_endings, within_limit,
};
use serde_json::{Value, json};

const MAX_BYTES: usize = 500_000;
const MAX_INPUTS: usize = 100;
const MAX_PASSES: usize = 32;
/// The texture units that WebGL2 promises.
pub const MAX_IMAGES: usize = 16;
/// The entry of a shader that writes `gl_FragColor` itself.
pub const CALL_MAIN: &str = "mfx_main();";

/// A parameter. `details` has its type, default and range, as the script takes them.
pub struct Input {
    pub name: String,
    pub glsl_type: String,
    pub details: Value,
}

pub enum Origin {
    /// The source, the `to` picture or the mask.
    Picture(u8),
    File(String),
    Buffer {
        is_persistent: bool,
        is_float: bool,
    },
}

pub struct Image {
    pub name: String,
    pub origin: Origin,
}

#[derive(Default)]
pub struct Step {
    /// An index into the images.
    pub target: Option<usize>,
    /// In terms of the frame's width, its height, and then the inputs.
    pub size: [Option<Formula>; 2],
}

#[derive(Clone, Copy)]
pub struct Transition {
    /// The input that a trigger drives.
    pub progress: usize,
    /// The images that it starts and ends on.
    pub ends: [usize; 2],
}

#[derive(Default)]
pub struct Shader {
    pub inputs: Vec<Input>,
    pub images: Vec<Image>,
    pub steps: Vec<Step>,
    pub transition: Option<Transition>,
    pub needs_picture: bool,
    /// Its alpha is ignored, as its home site does.
    pub is_opaque: bool,
    pub reads_time: bool,
    /// It reads varyings, and was given no vertex shader to write them.
    pub wants_vertex: bool,
    /// Its format allows one in a file beside it.
    pub may_have_vertex: bool,
    pub vertex: String,
    pub fragment: String,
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
    within_limit(shader.steps.len(), MAX_PASSES, "passes")?;
    within_limit(shader.images.len(), MAX_IMAGES, "images and buffers")?;
    let names: Vec<&String> =
        shader.inputs.iter().map(|input| &input.name).chain(shader.images.iter().map(|image| &image.name)).collect();
    if let Some((_, name)) = names.iter().enumerate().find(|&(at, name)| !is_name(name) || names[..at].contains(name)) {
        return malformed(format!("The name \"{name}\" is used twice, or is not a valid GLSL name."));
    }
    let clocks = ["TIME", "FRAMEINDEX", "DATE", "iTime", "iGlobalTime", "iFrame", "iDate", "u_time", "u_date"];
    let vertex_tokens = tokenize(vertex.as_deref().unwrap_or("void main(){}"));
    shader.reads_time = tokens.iter().chain(&vertex_tokens).any(|token| clocks.contains(&&*token.text));
    shader.wants_vertex = vertex.is_none() && has_varyings(&tokens);
    let (declarations, setup) = host_code(&shader, &dialect);
    if dialect.entry == CALL_MAIN {
        check_alpha(&tokens, &declarations)?;
    }
    let wrap = |tokens, is_vertex, own: &str, entry: &str| {
        let known = format!("{declarations}{own}{}", dialect.functions);
        format!("{known}{}void main(){{{setup}mfx_start();{entry}}}", modernise(tokens, &known, is_vertex))
    };
    shader.fragment = wrap(tokens, false, FRAGMENT, &format!("mfx_color=vec4(0);{}", dialect.entry));
    shader.vertex = wrap(vertex_tokens, true, VERTEX, "isf_vertShaderInit();mfx_main();");
    Ok(shader)
}

const FRAGMENT: &str = "in vec2 isf_FragNormCoord;out vec4 mfx_color;";
const VERTEX: &str = "out vec2 isf_FragNormCoord;void isf_vertShaderInit(){\
    isf_FragNormCoord=vec2(ivec2(50,44)>>gl_VertexID&1);gl_Position=vec4(isf_FragNormCoord*2.-1.,0,1);}";

fn has_varyings(tokens: &[Token]) -> bool {
    let starts_statement =
        |at: usize| at == 0 || tokens[at - 1].in_directive || matches!(text_at(tokens, at - 1), ";" | "}");
    (0..tokens.len()).any(|at| matches!(text_at(tokens, at), "varying" | "in") && starts_statement(at))
}

/// Declarations, and the statements that fill them in. Inputs are globals, so a local may have an input's name.
fn host_code(shader: &Shader, dialect: &Dialect) -> (String, String) {
    let mut declarations =
        format!("uniform vec4 u_values[{}],u_target,u_clock,u_pass,u_touch;\n", shader.inputs.len() + 1);
    let inputs = shader.inputs.iter().enumerate().map(|(at, Input { name, glsl_type, .. })| {
        (
            glsl_type.clone(),
            name.clone(),
            if shader.is_driven(at) { "u_pass.y".into() } else { format!("u_values[{at}]") },
        )
    });
    let mut setup = String::new();
    for (glsl_type, name, value) in inputs.chain(dialect.globals.iter().cloned()) {
        let name = safe_name(&name);
        declarations += &format!("{glsl_type} {name};");
        setup += &format!("{name}={glsl_type}({value});");
    }
    for (at, image) in shader.images.iter().enumerate() {
        declarations += &format!("uniform sampler2D u_image{at};\n#define {} u_image{at}\n", safe_name(&image.name));
    }
    (declarations, setup + dialect.setup)
}

impl Shader {
    pub fn has_feedback(&self) -> bool {
        self.images.iter().any(|image| matches!(image.origin, Origin::Buffer { is_persistent: true, .. }))
    }

    fn is_driven(&self, input: usize) -> bool {
        self.transition.is_some_and(|transition| transition.progress == input)
    }

    /// What the script needs to know.
    pub fn describe(&self) -> Value {
        let describe = |(at, input): (usize, &Input)| json!({ "name": input.name, "driven": self.is_driven(at), "details": input.details });
        let files = self
            .images
            .iter()
            .filter_map(|image| if let Origin::File(path) = &image.origin { Some(path) } else { None });
        json!({
            "inputs": self.inputs.iter().enumerate().map(describe).collect::<Vec<_>>(),
            "files": files.collect::<Vec<_>>(),
            "needsPicture": self.needs_picture,
            "wantsVertex": self.wants_vertex,
            "mayHaveVertex": self.may_have_vertex,
            "vertex": self.vertex,
            "fragment": self.fragment,
        })
    }
}
