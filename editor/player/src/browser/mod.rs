//! What the player and the studio need of the web page that they run in: starting, fetching, uploads and downloads.
//!
//! The page must have the elements `canvas` and `status`. Nothing here knows which of the two apps is running.

mod guards;

use std::path::PathBuf;

use eframe::{AppCreator, WebOptions, WebRunner};
pub use guards::{OwnKeys, ask_before_leaving};
use js_sys::{Array, Uint8Array};
use roguewright_files::disk;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, BlobPropertyBag, Document, File, HtmlAnchorElement, HtmlInputElement, RequestCache, RequestInit, Response,
    Url,
};

fn document() -> Result<Document, JsValue> {
    web_sys::window().and_then(|window| window.document()).ok_or_else(|| "there is no page".into())
}

fn message_of(error: &JsValue) -> String {
    error.as_string().or_else(|| Some(error.dyn_ref::<js_sys::Error>()?.message().into())).unwrap_or_default()
}

/// Shows a text over the page.
pub fn set_status(text: &str) {
    let status = document().ok().and_then(|page| page.get_element_by_id("status"));
    if let Some(status) = status {
        status.set_text_content(Some(text));
    }
}

/// Shows the page's own sentence for a failure, which is `failed` or `stopped`, above what a programmer needs of it.
fn report(failure: &str, detail: impl std::fmt::Display) {
    let status = document().ok().and_then(|page| page.get_element_by_id("status"));
    let sentence = status.and_then(|status| status.get_attribute(&format!("data-{failure}"))).unwrap_or_default();
    set_status(&format!("{sentence}\n\n{detail}"));
}

/// Runs an app in the page's canvas once it is ready, or says on the page why it cannot.
pub fn run(own_keys: OwnKeys, app: impl Future<Output = Result<AppCreator<'static>, String>> + 'static) {
    std::panic::set_hook(Box::new(|panic| {
        guards::stand_down();
        report("stopped", panic);
    }));
    let start = async move {
        let canvas = document()?.get_element_by_id("canvas").ok_or("the page has no canvas")?.dyn_into()?;
        WebRunner::new().start(canvas, WebOptions::default(), app.await?).await?;
        guards::install(own_keys)
    };
    spawn_local(async {
        match start.await {
            Ok(()) => set_status(""),
            Err(error) => report("failed", message_of(&error)),
        }
    });
}

fn url_of(path: &str) -> String {
    path.split('/').map(|part| js_sys::encode_uri_component(part).into()).collect::<Vec<String>>().join("/")
}

/// Starts to fetch a file that lies beside the page.
pub fn fetch(path: &str) -> impl Future<Output = Result<Vec<u8>, String>> + use<> {
    fetch_url(url_of(path), path.into())
}

/// Starts to fetch what the page's link with this id leads to, if it has such a link.
pub fn fetch_link(id: &str) -> Option<impl Future<Output = Result<Vec<u8>, String>> + use<>> {
    let url = document().ok()?.get_element_by_id(id)?.get_attribute("href")?;
    Some(fetch_url(url, format!("The {id}")))
}

/// `path` is what a message calls it.
fn fetch_url(url: String, path: String) -> impl Future<Output = Result<Vec<u8>, String>> {
    let options = RequestInit::new();
    // A game that has been exported again must not be played from the cache.
    options.set_cache(RequestCache::NoCache);
    let request = web_sys::window().map(|window| window.fetch_with_str_and_init(&url, &options));
    let bytes = async move {
        let response: Response = JsFuture::from(request.ok_or("there is no page")?).await?.dyn_into()?;
        if !response.ok() {
            return Err(JsValue::from(format!("the server says {}", response.status())));
        }
        Ok(Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?).to_vec())
    };
    async move { bytes.await.map_err(|error| format!("{path} cannot be read: {}.", message_of(&error))) }
}

/// Hands the browser what has been written since this was last called. Returns the name of that download, or why
/// there is none. Whether it arrives, the browser does not tell.
pub fn download_written_files() -> Option<Result<String, String>> {
    let (name, bytes) = disk::take_download()?;
    let download = || {
        let bytes = Uint8Array::from(&bytes.map_err(|cause| cause.to_string())?[..]);
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&bytes))?;
        let link: HtmlAnchorElement = document()?.create_element("a")?.dyn_into()?;
        link.set_href(&Url::create_object_url_with_blob(&blob)?);
        link.set_download(&name);
        link.click();
        Ok(())
    };
    Some(match download() {
        Ok(()) => Ok(name),
        Err(error) => Err(format!("{name} cannot be downloaded: {}.", message_of(&error))),
    })
}

/// What is asked for.
pub enum Wanted<'a> {
    /// One file with one of these extensions.
    File(&'a [&'a str]),
    /// A folder, of which the files with these extensions are taken.
    Folder(Vec<&'static str>),
}

/// Has the browser ask for a file or a folder. `then` is called only if one is chosen.
pub fn ask_for_upload(wanted: Wanted<'_>, then: impl FnOnce(Result<PathBuf, String>) + 'static) {
    let input = document().and_then(|page| Ok(page.create_element("input")?.dyn_into::<HtmlInputElement>()?));
    let input = match input {
        Ok(input) => input,
        Err(error) => return then(Err(message_of(&error))),
    };
    input.set_type("file");
    let of_folder = match wanted {
        Wanted::File(extensions) => {
            input.set_accept(&format!(".{}", extensions.join(",.")));
            None
        }
        Wanted::Folder(extensions) => {
            input.set_webkitdirectory(true);
            Some(extensions)
        }
    };
    let chosen = input.clone();
    let on_change = Closure::once_into_js(move || {
        let Some(list) = chosen.files() else { return };
        let files: Vec<_> = (0..list.length()).filter_map(|index| list.get(index)).collect();
        spawn_local(async move {
            match (of_folder, files.first()) {
                (Some(extensions), _) => then(upload_folder(&files, &extensions).await),
                (None, Some(file)) => then(store_upload(&file.name(), bytes_of(file).await)),
                (None, None) => {}
            }
        });
    });
    input.set_onchange(Some(on_change.unchecked_ref()));
    input.click();
}

async fn bytes_of(file: &File) -> Result<Vec<u8>, String> {
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| message_of(&error))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

async fn upload_folder(files: &[File], extensions: &[&str]) -> Result<PathBuf, String> {
    const MOST_MEBIBYTES: f64 = 512.0;
    let is_wanted =
        |file: &&File| extensions.contains(&file.name().to_lowercase().rsplit('.').next().unwrap_or_default());
    let wanted: Vec<_> = files.iter().filter(is_wanted).collect();
    if wanted.is_empty() {
        return Err(format!("The folder has no file that ends in .{}.", extensions.join(" or .")));
    } else if wanted.iter().map(|file| file.size()).sum::<f64>() > MOST_MEBIBYTES * 1024.0 * 1024.0 {
        return Err(format!("The folder holds more than the limit of {MOST_MEBIBYTES} MiB."));
    }
    let mut read = Vec::new();
    for file in wanted {
        let path = js_sys::Reflect::get(file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        let path = path.unwrap_or_else(|| file.name());
        let bytes = bytes_of(file).await.map_err(|cause| format!("Cannot read {path}: {cause}."))?;
        read.push((path, bytes));
    }
    Ok(disk::upload_folder(read))
}

/// Uploads a file that has been dropped on the page.
pub fn upload_dropped(file: egui::DroppedFileHandle, then: impl FnOnce(Result<PathBuf, String>) + 'static) {
    spawn_local(async move { then(store_upload(&file.path().to_string_lossy(), file.bytes_async().await)) });
}

fn store_upload(name: &str, bytes: Result<Vec<u8>, String>) -> Result<PathBuf, String> {
    let path = bytes.and_then(|bytes| disk::upload(name, bytes).map_err(|cause| cause.to_string()));
    path.map_err(|cause| format!("Cannot read {name}: {cause}."))
}

pub fn set_title(title: &str) {
    if let Ok(page) = document() {
        page.set_title(title);
    }
}

/// Shows a page in a new tab. A browser allows that only soon after a click.
pub fn open_page(html: &[u8]) -> Result<(), String> {
    let open = || {
        let kind = BlobPropertyBag::new();
        kind.set_type("text/html");
        let blob = Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(html)), &kind)?;
        let tab =
            web_sys::window().ok_or("there is no page")?.open_with_url(&Url::create_object_url_with_blob(&blob)?)?;
        tab.map(drop)
            .ok_or(JsValue::from("Your browser has blocked the new tab. Allow pop-ups for this page, and try again."))
    };
    open().map_err(|error| message_of(&error))
}

pub fn set_fullscreen(is_on: bool) {
    let Ok(page) = document() else { return };
    match page.document_element() {
        Some(root) if is_on => drop(root.request_fullscreen()),
        _ => page.exit_fullscreen(),
    }
}

pub fn is_fullscreen() -> bool {
    document().is_ok_and(|page| page.fullscreen_element().is_some())
}
