//! `run` and `status`, as a moderator meets them. The forum is that of `demo --play`, and the
//! daemon under test logs in to it as the newcomer.

use std::io::Read;
use std::net::TcpListener;
use std::os::unix::net::UnixDatagram;
use std::process::Command;

use tempfile::TempDir;

use crate::process::{Process, agent, eventually, perevorot};

const NEEDS_A_PERSON: Option<i32> = Some(78);

struct Forum {
    process: Process,
    url: String,
    password: String,
}

impl Forum {
    fn start() -> Self {
        let process = Process::start(perevorot().args(["demo", "--play", "--language", "en"]));
        let url = format!("http://{}/", process.word_after("http://").split('/').next().unwrap());
        Forum { password: process.word_after("password "), url, process }
    }
}

struct Home(TempDir);

impl Home {
    fn new(url: &str, password: &str, topic: u64, web: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let config = format!(
            "language = 'en'\n[forum]\nengine = 'punbb'\nurl = '{url}'\nusername = 'Newcomer'\n\
             password_file = 'password'\ntopics = [{topic}]\npoll = '200ms'\n[web]\n{web}"
        );
        std::fs::write(home.path().join("perevorot.toml"), config).unwrap();
        std::fs::write(home.path().join("password"), password).unwrap();
        Home(home)
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut command = perevorot();
        command.arg(subcommand).current_dir(self.0.path()).env_remove("NOTIFY_SOCKET");
        command
    }

    fn run(&self) -> Process {
        Process::start(&mut self.command("run"))
    }

    fn status(&self) -> String {
        String::from_utf8(self.command("status").output().unwrap().stdout).unwrap()
    }
}

fn get(url: &str) -> (u16, String) {
    let mut response = agent().get(url).call().unwrap();
    (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
}

#[test]
fn either_signal_stops_the_daemon_and_the_demo_cleanly() {
    for signal in ["TERM", "INT"] {
        let mut forum = Forum::start();
        let home = Home::new(&forum.url, &forum.password, 1, "");
        let mut daemon = home.run();
        daemon.word_after("logged in");
        assert!(home.status().contains("is running"));
        assert_eq!(daemon.stop(signal), Some(0));
        assert!(home.status().contains("is not running"));
        assert!(!daemon.output().contains(&forum.password));
        assert_eq!(forum.process.stop(signal), Some(0));
    }
}

#[test]
fn a_forum_that_never_answers_does_not_hold_up_the_stop() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let home = Home::new(&format!("http://{}/", silent.local_addr().unwrap()), "secret", 1, "");
    let mut daemon = home.run();
    let (mut request, _) = silent.accept().unwrap();
    request.read_exact(&mut [0]).unwrap();
    assert_eq!(daemon.stop("TERM"), Some(0));
    assert!(!daemon.output().contains("cannot reach"), "it waited for the request to time out");
}

#[test]
fn a_wrong_password_and_a_missing_topic_are_named_and_need_a_person() {
    let forum = Forum::start();
    for (password, topic, named) in [("wrong", 1, "password"), (&forum.password, 99, "topic 99")] {
        let home = Home::new(&forum.url, password, topic, "");
        let mut daemon = home.run();
        assert_eq!(daemon.exit_code(), NEEDS_A_PERSON);
        assert!(daemon.output().contains(named), "{}", daemon.output());
    }
}

#[test]
fn the_page_and_status_show_the_table_and_health_follows_the_polls() {
    let forum = Forum::start();
    let home = Home::new(&forum.url, &forum.password, 1, "listen = 0\nfolder = 'public'");
    let daemon = home.run();
    let page = daemon.word_after("page is at ");
    assert!(page.starts_with("http://127.0.0.1:"));
    let health = |status| eventually("/healthz", || (get(&format!("{page}healthz")).0 == status).then_some(()));
    health(200);
    assert!(get(&page).1.contains("Clara"));
    let file = home.0.path().join("public/index.html");
    eventually("the static page", || std::fs::read_to_string(&file).ok().filter(|html| *html == get(&page).1));
    let status = home.status();
    assert!(status.lines().any(|line| line.contains("lobby") && line.ends_with("Alice, Boris, Clara")), "{status}");

    drop(forum);
    health(503);
    daemon.word_after("cannot reach");
    assert_eq!(get(&page).0, 200);
}

#[test]
fn a_port_that_is_taken_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    let home = Home::new(&format!("http://{address}/"), "secret", 1, &format!("listen = {}", address.port()));
    let mut daemon = home.run();
    assert_eq!(daemon.exit_code(), Some(1));
    assert!(daemon.output().contains(&format!("page on {address}")));
}

#[test]
fn systemd_hears_that_the_daemon_is_ready_alive_and_stopping() {
    let forum = Forum::start();
    let home = Home::new(&forum.url, &forum.password, 1, "");
    let path = home.0.path().join("notify");
    let socket = UnixDatagram::bind(&path).unwrap();
    socket.set_nonblocking(true).unwrap();
    let hear = |wanted: &str| {
        let mut buffer = [0; 256];
        eventually(wanted, || {
            let length = socket.recv(&mut buffer).ok()?;
            buffer[..length].starts_with(wanted.as_bytes()).then_some(())
        });
    };
    let mut daemon = Process::start(home.command("run").env("NOTIFY_SOCKET", &path));
    hear("READY=1");
    assert!(daemon.output().contains("logged in"));
    hear("WATCHDOG=1");
    hear("WATCHDOG=1");
    assert_eq!(daemon.stop("TERM"), Some(0));
    hear("STOPPING=1");
}
