//! The page over HTTP.

use super::{Page, Site};
use crate::forum::http::Method;
use crate::forum::{Request, Response};
use crate::store::Store;

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

impl Site {
    pub fn respond(&mut self, store: &Store, request: &Request) -> Response {
        if ![Method::GET, Method::HEAD].contains(&request.method) {
            return Response::html(405, "").with("allow", "GET, HEAD");
        }
        let page = match request.url.path().trim_start_matches('/') {
            "" => Some(Page::Index),
            file => Page::named(file),
        };
        let html = self.refresh(store).and_then(|_| page.map_or(Ok(None), |page| self.render(store, page)));
        let response = match html {
            Ok(Some(html)) => Response::html(200, html),
            Ok(None) => Response::html(404, self.notice("web-missing").into_string()),
            Err(error) => {
                tracing::error!("the spectators' page: {error}");
                Response::html(500, self.notice("web-failed").into_string())
            }
        };
        response
            .with("content-security-policy", POLICY)
            .with("x-content-type-options", "nosniff")
            .with("cache-control", "no-cache")
    }
}
