//! What the command prints.

use crate::rig::*;
use motefx::Effect;

fn printed(line: &str) -> String {
    text(&succeeded(&mut Folder::new().command(MOTEFX, line)).stdout)
}

#[test]
fn the_manual_has_every_option_and_the_help_has_examples() {
    let help = printed("render --help");
    assert_has(&help, "Examples:\n  motefx render hero.motefx.json");
    let manual = std::fs::read_to_string("docs/command.md").unwrap();
    let options: Vec<_> = help.split([' ', ',', '.', ']', '\n']).filter(|word| word.starts_with("--")).collect();
    assert!(options.len() > 20);
    for option in options {
        assert_has(&manual, option);
    }
}

#[test]
fn list_has_every_effect_with_its_presets_and_parameters() {
    let all = printed("list");
    for name in Effect::names() {
        assert!(all.lines().any(|line| line.starts_with(name)), "{name}");
    }
    let aurora = Effect::named("aurora").unwrap();
    let one = printed("list aurora");
    for (name, param) in &aurora.info().params {
        assert_has(&one, &format!("{name}={}", param.default));
    }
    assert_has(&one, "silk");
    Folder::new().assert_refuses("list aurorra", "aurora");
}

#[test]
fn progress_shows_only_on_a_terminal() {
    let folder = Folder::new();
    let line = "render --effect gradient --size 16x16 --duration 0.2 -o out.gif";
    assert_eq!(folder.run(line), "out.gif: 16x16, 6 frames\n");
    let on_terminal = |option: &str| {
        let mut script = folder.command("script", "--quiet --return /dev/null --command");
        script.arg(format!("\"$MOTEFX\" {line} {option}")).env("MOTEFX", MOTEFX).env("TERM", "xterm");
        text(&succeeded(script.env_remove("NO_COLOR")).stdout)
    };
    assert_has(&on_terminal(""), "/6 frames");
    assert_eq!(on_terminal("--quiet"), "");
}
