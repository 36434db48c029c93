//! What goes wrong between the daemon and the forum.

use std::time::Duration;

use fastrand::Rng;

use super::{Fault, Tally};
use crate::forum::http::Method;
use crate::forum::{self, Request, Response};
use crate::practice::{Board, MemberId};

const WRITE_FAULTS: [Fault; 3] = [Fault::LostReply, Fault::SlowWrite, Fault::HeldRuling];
const FAULTS: [Fault; 8] = [
    Fault::Timeout,
    Fault::ServerError,
    Fault::TooManyRequests,
    Fault::Maintenance,
    Fault::Captcha,
    Fault::CutOff,
    Fault::ExpiredSession,
    Fault::ExpiredToken,
];
const MAINTENANCE: &str = "<html><body><h1>Техническое обслуживание</h1><p>Зайдите позже.</p></body></html>";
const CAPTCHA: &str = r#"<html><body><form><div class="g-recaptcha"></div></form></body></html>"#;
/// In seconds: within the time that the daemon allows a write to arrive.
const SLOWEST_WRITE: u64 = 110;
const RETRY_AFTER: Duration = Duration::from_mins(7);

pub struct FaultyWire {
    rng: Rng,
    host: MemberId,
    /// One request in this many meets a fault; none does while it is None.
    pub rarity: Option<u32>,
    /// A fault that meets this many more requests.
    spell: Option<(Fault, u32)>,
    /// Writes that timed out, each with the time until the forum carries it out.
    in_flight: Vec<(Request, Duration)>,
    /// A 429 has been served, and its time has not been waited out.
    pub must_wait: Option<Duration>,
    pub was_pestered: bool,
    /// A post of the host's has been held for approval in this round.
    pub has_held: bool,
    pub tally: Tally,
}

impl FaultyWire {
    pub fn new(rng: Rng, host: MemberId) -> Self {
        let (rarity, spell, in_flight, must_wait, was_pestered, has_held, tally) = Default::default();
        FaultyWire { rng, host, rarity, spell, in_flight, must_wait, was_pestered, has_held, tally }
    }

    pub fn send(&mut self, request: &Request, board: &Board) -> forum::Result<Response> {
        self.was_pestered |= self.must_wait.is_some();
        let Some(fault) = self.draw(request) else { return Ok(board.respond(request)) };
        self.tally.count(fault);
        let no_answer = Err(forum::Error::Unreachable("timed out".to_owned()));
        Ok(match fault {
            Fault::LostReply => {
                board.respond(request);
                return no_answer;
            }
            Fault::SlowWrite => {
                self.in_flight.push((request.clone(), Duration::from_secs(self.rng.u64(..SLOWEST_WRITE))));
                return no_answer;
            }
            Fault::ServerError => {
                // A gateway may give up on a request that the forum goes on to carry out.
                if self.rng.bool() {
                    board.respond(request);
                }
                Response::html([500, 502, 504][self.rng.usize(..3)], "<html><body>Error</body></html>")
            }
            Fault::TooManyRequests => {
                self.must_wait = Some(RETRY_AFTER);
                Response::html(429, "").with("retry-after", RETRY_AFTER.as_secs().to_string())
            }
            Fault::Maintenance => Response::html([200, 503][self.rng.usize(..2)], MAINTENANCE),
            Fault::Captcha => Response::html([200, 403][self.rng.usize(..2)], CAPTCHA),
            Fault::CutOff => {
                let mut response = board.respond(request);
                // The board's tokens are random, so a share of the page is the same in every run.
                response.body.truncate((response.body.len() as f64 * self.rng.f64()) as usize);
                response
            }
            Fault::ExpiredSession => {
                board.expire_sessions();
                board.respond(request)
            }
            Fault::ExpiredToken => {
                board.expire_tokens();
                board.respond(request)
            }
            Fault::HeldRuling => {
                board.set_needs_approval(self.host, true);
                let response = board.respond(request);
                board.set_needs_approval(self.host, false);
                self.has_held = true;
                response
            }
            _ => return no_answer,
        })
    }

    /// Lets time pass, in which the forum finishes writes that timed out.
    pub fn pass(&mut self, time: Duration, board: &Board) {
        self.in_flight.retain_mut(|(request, left)| {
            *left = left.saturating_sub(time);
            if left.is_zero() {
                board.respond(request);
            }
            !left.is_zero()
        });
    }

    fn draw(&mut self, request: &Request) -> Option<Fault> {
        if let Some((fault, left)) = self.spell.take().filter(|_| self.rarity.is_some()) {
            self.spell = left.checked_sub(1).map(|left| (fault, left));
            return Some(fault);
        }
        // Writes are where things are lost and doubled, so they fail more often.
        let is_write = request.method == Method::POST;
        let rarity = if is_write { self.rarity? / 3 } else { self.rarity? };
        let faults = if is_write && self.rng.bool() { &WRITE_FAULTS[..] } else { &FAULTS };
        let fault = (self.rng.u32(..rarity) == 0).then(|| faults[self.rng.usize(..faults.len())])?;
        match fault {
            Fault::HeldRuling if !request.url.path().ends_with("post.php") => return None,
            Fault::Timeout | Fault::ServerError | Fault::Maintenance | Fault::Captcha if self.rng.u8(..4) == 0 => {
                self.spell = Some((fault, self.rng.u32(..16)));
            }
            _ => {}
        }
        Some(fault)
    }
}
