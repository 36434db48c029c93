//! Headless Chromium, through the few WebDriver calls that the tests need.

use std::process::Command;

use serde_json::{Value, json};

use crate::process::{Process, agent, eventually};

pub const TAB: &str = "\u{E004}";
pub const ENTER: &str = "\u{E007}";
pub const CONTROL: &str = "\u{E009}";

pub struct Browser {
    session: String,
    _driver: Process,
}

impl Browser {
    /// A phone's screen, 360 pixels wide.
    pub fn phone(runs_scripts: bool) -> Self {
        let driver = Process::start(Command::new("chromedriver").arg("--port=0"));
        let port = driver.word_after("successfully on port ");
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-dev-shm-usage",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--no-proxy-server",
        ];
        // Chromium cannot use its sandbox as root.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox");
        }
        let scripts = json!({"profile.managed_default_content_settings.javascript": if runs_scripts { 1 } else { 2 }});
        let options = json!({"goog:chromeOptions": {"args": flags, "prefs": scripts}});
        let root = format!("http://127.0.0.1:{}/session", port.trim_end_matches('.'));
        let opened = post(&root, &json!({"capabilities": {"alwaysMatch": options}})).unwrap();
        let browser = Browser { session: format!("{root}/{}", opened["sessionId"].as_str().unwrap()), _driver: driver };
        let screen = json!({"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": false});
        browser.emulate("setDeviceMetricsOverride", &screen);
        browser
    }

    fn call(&self, path: &str, body: &Value) -> Result<Value, Value> {
        post(&format!("{}/{path}", self.session), body)
    }

    fn emulate(&self, what: &str, params: &Value) {
        self.call("goog/cdp/execute", &json!({"cmd": format!("Emulation.{what}"), "params": params})).unwrap();
    }

    pub fn prefer(&self, scheme: &str) {
        self.emulate("setEmulatedMedia", &json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}));
    }

    pub fn open(&self, url: &str) {
        self.call("url", &json!({"url": url})).unwrap();
    }

    /// It works even where the page's own scripts may not run. Null while a page is loading.
    pub fn value(&self, expression: &str) -> Value {
        self.call("execute/sync", &json!({"script": format!("return {expression}"), "args": []})).unwrap_or_default()
    }

    pub fn texts(&self, selector: &str) -> Vec<String> {
        let texts =
            self.value(&format!("[...document.querySelectorAll({})].map(it => it.textContent)", json!(selector)));
        serde_json::from_value(texts).unwrap_or_default()
    }

    pub fn wait_for(&self, selector: &str, text: &str) {
        eventually(text, || self.texts(selector).iter().any(|shown| shown.contains(text)).then_some(()));
    }

    /// False if the element is not there, or has just been replaced.
    pub fn click(&self, selector: &str) -> bool {
        self.on_element(selector, "click", &json!({}))
    }

    pub fn type_into(&self, selector: &str, keys: &str) {
        assert!(self.on_element(selector, "value", &json!({"text": keys})), "{selector}");
    }

    pub fn press(&self, key: &str) {
        let actions = ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        self.call("actions", &json!({"actions": [{"type": "key", "id": "keyboard", "actions": actions}]})).unwrap();
    }

    fn on_element(&self, selector: &str, action: &str, body: &Value) -> bool {
        let found = self.call("element", &json!({"using": "css selector", "value": selector})).unwrap_or_default();
        let id = found.as_object().and_then(|found| found.values().next()?.as_str());
        id.is_some_and(|id| self.call(&format!("element/{id}/{action}"), body).is_ok())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = agent().delete(&self.session).call();
    }
}

fn post(url: &str, body: &Value) -> Result<Value, Value> {
    let mut response = agent().post(url).content_type("application/json").send(body.to_string()).unwrap();
    let mut answer: Value = serde_json::from_str(&response.body_mut().read_to_string().unwrap()).unwrap();
    if response.status().is_success() { Ok(answer["value"].take()) } else { Err(answer) }
}
