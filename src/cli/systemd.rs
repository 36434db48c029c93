//! Telling systemd, if it is listening, how the daemon is.

#[derive(Clone, Copy)]
pub enum State {
    Ready,
    Alive,
    Stopping,
}

#[cfg(unix)]
pub fn notify(state: State) {
    use std::sync::Mutex;
    use std::time::{Duration, Instant};

    use sd_notify::NotifyState;

    /// The first poll of a large forum may outlast any fixed limit on starting.
    const MORE_TIME: NotifyState<'_> = NotifyState::ExtendTimeoutUsec(300_000_000);
    static FED: Mutex<Option<Instant>> = Mutex::new(None);
    let message: &[NotifyState<'_>] = match state {
        State::Ready => &[NotifyState::Ready],
        State::Stopping => &[NotifyState::Stopping],
        State::Alive => match FED.lock() {
            Ok(mut fed) if fed.is_none_or(|at| at.elapsed() >= Duration::from_millis(500)) => {
                *fed = Some(Instant::now());
                &[NotifyState::Watchdog, MORE_TIME]
            }
            _ => return,
        },
    };
    let _ = sd_notify::notify(message);
}

#[cfg(not(unix))]
pub fn notify(_: State) {}
