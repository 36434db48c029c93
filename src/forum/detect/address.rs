//! What the address of a topic or a section says by itself.

use url::Url;

use crate::forum::Engine;
use crate::forum::http::query_number;
use crate::post::{SectionId, TopicId};

const PUN_FAMILY: &[Engine] = &[Engine::PunBb, Engine::FluxBb, Engine::MybbRu];
const PHP_SCRIPTS: &[Engine] = &[Engine::PunBb, Engine::FluxBb, Engine::MybbRu, Engine::PhpBb];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Topic(TopicId),
    Section(SectionId),
    /// A link to one post, which does not name its topic.
    Post,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// The forum's root, ending in a slash.
    pub root: Url,
    pub place: Place,
    /// The engines that have such addresses.
    pub engines: &'static [Engine],
}

impl Address {
    pub fn parse(url: &Url) -> Option<Address> {
        // Without friendly addresses XenForo has the route in the query.
        let routed = url.query().filter(|query| query.split('&').next().is_some_and(|route| route.contains('/')));
        let path = match (url.path().strip_suffix("index.php"), routed) {
            (Some(folder), Some(route)) => format!("{folder}{route}"),
            _ => url.path().to_owned(),
        };
        let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        // The first segment that reads as a route wins, so that a slug is never taken for one.
        let (at, (place, engines)) =
            (0..segments.len()).find_map(|at| Some((at, route(&segments[at..], url.as_str())?)))?;
        let mut root = url.join("/").ok()?;
        root.set_path(&segments[..at].iter().map(|folder| format!("{folder}/")).collect::<String>());
        let _ = (root.set_username(""), root.set_password(None));
        Some(Address { root, place, engines })
    }
}

fn route(segments: &[&str], url: &str) -> Option<(Place, &'static [Engine])> {
    let number = |name| query_number(url, name);
    let leading = |text: &str| text.split(['-', '.']).next()?.parse().ok();
    let trailing = |text: &str| text.rsplit('.').next()?.parse().ok();
    Some(match *segments {
        ["viewtopic.php"] => match (number("id"), number("t")) {
            (Some(topic), _) => (Place::Topic(topic), PUN_FAMILY),
            (_, Some(topic)) => (Place::Topic(topic), &[Engine::PhpBb]),
            _ => number("pid").or(number("p")).map(|_| (Place::Post, PHP_SCRIPTS))?,
        },
        ["viewforum.php"] => match number("id") {
            Some(section) => (Place::Section(section), PUN_FAMILY),
            None => (Place::Section(number("f")?), &[Engine::PhpBb]),
        },
        ["t", first, ref rest @ ..] => {
            (Place::Topic(first.parse().ok().or_else(|| rest.first()?.parse().ok())?), &[Engine::Discourse])
        }
        ["c", ref rest @ ..] => (Place::Section(rest.iter().find_map(|it| it.parse().ok())?), &[Engine::Discourse]),
        ["threads", name, ..] => (Place::Topic(trailing(name)?), &[Engine::XenForo]),
        ["forums", name, ..] => (Place::Section(trailing(name)?), &[Engine::XenForo]),
        ["topic", name, ..] => (Place::Topic(leading(name)?), &[Engine::FlaskBb, Engine::PunBb]),
        ["forum", name, ..] => (Place::Section(leading(name)?), &[Engine::FlaskBb, Engine::PunBb]),
        ["post" | "posts" | "p", id, ..] => leading(id).map(|_: u64| (Place::Post, &Engine::ALL[..]))?,
        // PunBB can also write `topic/12/slug` as `topic12-slug.html`.
        [name] if name.ends_with(".html") => {
            let (kind, id) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
            (route(&[kind, id], url).filter(|_| matches!(kind, "topic" | "forum" | "post"))?.0, &[Engine::PunBb])
        }
        _ => return None,
    })
}
