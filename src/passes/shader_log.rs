//! Turns a driver's logs into an error in the author's own lines and names.

use crate::error::{Error, ErrorCode};

/// The importer numbers the nth tab's lines from n times this.
pub const TAB_LINES: usize = 1_000_000;
/// It numbers what follows the user's code as that code's last line plus this.
pub const PAST_THE_END: usize = 600_000;
const MOST_ERRORS: usize = 3;

pub struct ShaderLogs {
    pub fragment: String,
    pub vertex: String,
    pub linker: String,
}

impl ShaderLogs {
    /// `tabs` names the parts of a Shadertoy work.
    pub fn explain(&self, tabs: &[String]) -> Error {
        let in_tab = |number: usize| tabs.get((number / TAB_LINES).checked_sub(1)?).map(String::as_str);
        let text = [first_errors(&self.fragment, &in_tab), first_errors(&self.vertex, &|_| Some("the vertex shader"))]
            .into_iter()
            .find(|errors| !errors.is_empty())
            .unwrap_or_else(|| [&*self.fragment, &self.vertex, &self.linker].concat());
        let mut text = text.replace("mfx_main", "main").replace("mfx_color", "gl_FragColor").replace("'own_", "'");
        if ["texture' : no matching", "textureLod' : no matching"].iter().any(|sign| text.contains(sign)) {
            text += "\nA cube map or a volume is not supported.";
        }
        Error::new(ErrorCode::Shader, text)
    }
}

fn first_errors<'a>(log: &str, part_at: &dyn Fn(usize) -> Option<&'a str>) -> String {
    let describe = |(number, cause): (usize, &str)| {
        let line = number % TAB_LINES;
        let ends_early = line > PAST_THE_END && cause.contains("syntax error");
        let cause = if ends_early { "the code ends too soon. A } or a ; is missing." } else { cause };
        let part = part_at(number).map_or(String::new(), |part| format!(" of {part}"));
        format!("Line {}{part}: {cause}", line % PAST_THE_END)
    };
    log.lines().filter_map(error_in).take(MOST_ERRORS).map(describe).collect::<Vec<_>>().join("\n")
}

/// Browsers, AMD and Apple write `ERROR: 0:12: cause`, Mesa `0:12(3): error: cause`, and NVIDIA `0(12) : error C1: cause`.
fn error_in(line: &str) -> Option<(usize, &str)> {
    let (place, cause) = match line.strip_prefix("ERROR: ") {
        Some(rest) => rest.split_once(": ")?,
        None => line.split_once("error").and_then(|(place, rest)| Some((place, rest.split_once(": ")?.1)))?,
    };
    Some((place.split([':', '(', ')']).nth(1)?.parse().ok()?, cause))
}

/// Puts a file and its line in place of each line number in a log. A development build ends each source with comments
/// such as `//@ 14 shaders/lib/noise.glsl 1`: its line 14 is that file's line 1, and so on to the next.
pub fn name_lines(log: &str, source: &str) -> String {
    let origin = |line: usize| {
        source.lines().rev().find_map(|note| {
            let (from, rest) = note.strip_prefix("//@ ")?.split_once(' ')?;
            let (file, first) = rest.rsplit_once(' ')?;
            Some(format!("{file}:{}", first.parse::<usize>().ok()? + line.checked_sub(from.parse().ok()?)?))
        })
    };
    let named = |error: &str| error_in(error).and_then(|(line, cause)| Some(format!("{}: {cause}\n", origin(line)?)));
    log.lines().map(|error| named(error).unwrap_or_else(|| format!("{error}\n"))).collect()
}
