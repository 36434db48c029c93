//! A small web server for the practice forum and the spectators' page.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::JoinHandle;

use axum::body::Body;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use tokio::sync::oneshot;
use url::Url;

use crate::forum::{Request, Response};

const LARGEST_BODY: usize = 1 << 20;
const HANDLER_THREADS: usize = 4;

type Handler = dyn Fn(&Request) -> Response + Send + Sync;

/// Serves on a background thread until it is dropped.
pub struct Server {
    url: Url,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Port 0 takes a free port. The handler may block.
    pub fn start(
        address: SocketAddr,
        handler: impl Fn(&Request) -> Response + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let url = Url::parse(&format!("http://{}/", listener.local_addr()?)).map_err(io::Error::other)?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().max_blocking_threads(HANDLER_THREADS).enable_all().build()?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (root, handler): (_, Arc<Handler>) = (url.clone(), Arc::new(handler));
        let router = axum::Router::new().fallback(move |request| async move {
            answer(root, handler, request).await.unwrap_or_else(IntoResponse::into_response)
        });
        runtime.spawn(axum::serve(listener, router).into_future());
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new().name("server".into()).spawn(move || _ = runtime.block_on(stopped))?;
        Ok(Server { url, running: Some((stop, thread)) })
    }

    /// The root, ending in a slash.
    pub fn url(&self) -> &Url {
        &self.url
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            let _ = (stop.send(()), thread.join());
        }
    }
}

async fn answer(
    mut url: Url,
    handler: Arc<Handler>,
    request: axum::extract::Request,
) -> Result<axum::response::Response, StatusCode> {
    let (head, body) = request.into_parts();
    let body = axum::body::to_bytes(body, LARGEST_BODY).await.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
    url.set_path(head.uri.path());
    url.set_query(head.uri.query());
    let request =
        Request { method: head.method, url, headers: crate::forum::http::pairs(&head.headers), body: body.into() };
    let response = tokio::task::spawn_blocking(move || handler(&request)).await;
    let response = response.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    let mut builder = axum::response::Response::builder().status(response.status);
    for (name, value) in response.headers {
        builder = builder.header(name, value);
    }
    builder.body(Body::from(response.body)).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
