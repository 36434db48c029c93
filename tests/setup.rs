//! `init` and `check` through the real binary, with no terminal.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

/// Runs the binary behind a proxy that hangs up, and returns the first line that the proxy got.
fn behind_a_proxy(folder: &TempDir, arguments: &[&str], typed: &str) -> (Output, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let proxy = std::thread::spawn(move || BufReader::new(listener.accept().unwrap().0).lines().next());
    let mut command = cargo_bin_cmd!("perevorot");
    for name in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    command.env("HTTPS_PROXY", format!("http://{address}")).current_dir(folder.path());
    let output = command.args(arguments).write_stdin(typed).output().unwrap();
    // Wakes the proxy if the binary never came.
    drop(std::net::TcpStream::connect(address));
    (output, proxy.join().unwrap().and_then(Result::ok).unwrap_or_default())
}

#[test]
fn init_takes_piped_answers_and_check_fails_by_name_when_the_proxy_does() {
    let folder = TempDir::new().unwrap();
    let typed = "en\nhttps://forum.invalid/t/coup/12\nHost\nsecret-key\nAnn\n";
    let (output, request) = behind_a_proxy(&folder, &["init"], typed);
    assert!(output.status.success(), "{output:?}");
    assert!(request.starts_with("CONNECT forum.invalid:443"), "{request}");
    assert_eq!(std::fs::read_to_string(folder.path().join("perevorot.password")).unwrap(), "secret-key\n");

    let (output, _) = behind_a_proxy(&folder, &["check"], "");
    let report = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(report.starts_with("✗ Forum: https://forum.invalid/") && report.contains("HTTPS_PROXY"), "{report}");
}

#[test]
fn init_works_from_flags_alone_and_only_once() {
    let folder = TempDir::new().unwrap();
    let flags = ["init", "forum.invalid/threads/coup.12/", "--username", "Ведущий", "--config", "etc/coup.toml"];
    assert!(behind_a_proxy(&folder, &flags, "").0.status.success());
    let config = std::fs::read_to_string(folder.path().join("etc/coup.toml")).unwrap();
    assert!(config.contains("engine = \"xenforo\"") && config.contains("topics = [12]"), "{config}");

    let (again, _) = behind_a_proxy(&folder, &flags, "");
    assert!(!again.status.success() && String::from_utf8(again.stderr).unwrap().contains("--force"));
}
