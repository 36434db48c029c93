//! `--help` and the completions.

use crate::process::perevorot;

fn printed(args: &[&str]) -> String {
    let output = perevorot().args(args).output().unwrap();
    assert!(output.status.success(), "{args:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn subcommands() -> Vec<String> {
    let help = printed(&["--help"]);
    let listed = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let names =
        listed.lines().filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(str::to_owned).collect()
}

#[test]
fn every_subcommand_has_an_example_of_itself() {
    let has_example = |name: &String| {
        printed(&[name, "--help"])
            .split_once("Example")
            .is_some_and(|(_, text)| text.contains(&format!("perevorot {name}")))
    };
    let (with, without): (Vec<String>, Vec<String>) = subcommands().into_iter().partition(has_example);
    assert!(with.len() > 10 && without.is_empty(), "no example for {without:?}");
}

#[test]
fn completions_know_every_subcommand() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = printed(&["completions", shell]);
        assert!(subcommands().iter().all(|name| script.contains(name)) && script.contains("config"), "{shell}");
    }
}
