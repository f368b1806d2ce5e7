//! The page and its questions, over HTTP.
//!
//! It runs on one thread, so a search is never timed while another request is being answered.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;

use super::api::Api;

/// The largest input of a judge, which is 100 cases of 100x100, has a megabyte.
const LARGEST_BODY: usize = 2 << 20;

const TEXT: &str = "text/plain; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! page_file {
    ($name:literal, $kind:expr) => {
        (concat!("/", $name), $kind, include_str!(concat!("../../../../page/src/", $name)))
    };
}

/// The path, the media type and the text of each file of the page.
const FILES: [(&str, &str, &str); 13] = [
    page_file!("index.html", "text/html; charset=utf-8"),
    page_file!("style.css", "text/css; charset=utf-8"),
    page_file!("main.js", SCRIPT),
    page_file!("api.js", SCRIPT),
    page_file!("board.js", SCRIPT),
    page_file!("canvas.js", SCRIPT),
    page_file!("clock.js", SCRIPT),
    page_file!("dom.js", SCRIPT),
    page_file!("editor.js", SCRIPT),
    page_file!("fields.js", SCRIPT),
    page_file!("panel.js", SCRIPT),
    page_file!("ranking.js", SCRIPT),
    page_file!("sources.js", SCRIPT),
];

/// The page loads nothing from elsewhere, and no other page may frame it.
const POLICY: &str = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Reply = Response<Full<Bytes>>;

/// Serves until the process ends.
pub(super) fn serve(listener: std::net::TcpListener, api: Api) -> io::Result<()> {
    let (port, api) = (listener.local_addr()?.port(), Arc::new(api));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            // If no more files can be opened, that passes when some connection closes.
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            // Otherwise the end of a long answer can wait 40 ms for an acknowledgement.
            let _ = stream.set_nodelay(true);
            let api = Arc::clone(&api);
            let service = service_fn(move |request| {
                let api = Arc::clone(&api);
                async move { Ok::<_, Infallible>(respond(request, &api, port).await) }
            });
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    })
}

async fn respond(request: Request<Incoming>, api: &Api, port: u16) -> Reply {
    let (head, body) = request.into_parts();
    if !is_own(&head.headers, port) {
        return reply(StatusCode::FORBIDDEN, TEXT, "this server answers only its own page");
    }
    let path = if head.uri.path() == "/" { "/index.html" } else { head.uri.path() };
    if let (&Method::POST, Some(question)) = (&head.method, path.strip_prefix("/api/")) {
        return answer(api, question, body).await;
    }
    match FILES.iter().find(|file| file.0 == path) {
        Some(&(_, kind, text)) if matches!(head.method, Method::GET | Method::HEAD) => {
            reply(StatusCode::OK, kind, text)
        }
        _ => reply(StatusCode::NOT_FOUND, TEXT, "there is no such page"),
    }
}

/// Whether a request names this server, and comes from no other site's page. The first stops *DNS rebinding*, by which
/// another site's name comes to mean the loopback address.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let is_own_host = |host: &str| {
        let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && named_port == port.to_string()
    };
    let values = |name| headers.get_all(name).into_iter().map(|it| it.to_str().unwrap_or_default());
    headers.contains_key(header::HOST)
        && values(header::HOST).all(is_own_host)
        && values(header::ORIGIN)
            .all(|origin| origin.strip_prefix("http://").is_some_and(is_own_host))
}

async fn answer(api: &Api, question: &str, body: Incoming) -> Reply {
    let too_large = || {
        let words = format!("this is too large: the limit is {} MB", LARGEST_BODY >> 20);
        reply(StatusCode::PAYLOAD_TOO_LARGE, TEXT, words)
    };
    if body.size_hint().lower() > LARGEST_BODY as u64 {
        return too_large();
    }
    let Ok(body) = Limited::new(body, LARGEST_BODY).collect().await else { return too_large() };
    match api.answer(question, &body.to_bytes()) {
        Ok(Some(json)) => reply(StatusCode::OK, "application/json", json),
        Ok(None) => reply(StatusCode::NOT_FOUND, TEXT, "there is no such question"),
        Err(error) => reply(StatusCode::BAD_REQUEST, TEXT, format!("{error:#}")),
    }
}

fn reply(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Reply {
    let mut reply = Response::new(Full::new(body.into()));
    *reply.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    reply
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    reply
}
