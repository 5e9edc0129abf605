//! A page's claim on a draft, which ends with the page.
//!
//! It is a Web Lock. Browsers have those only for a page that comes over HTTPS or from the same machine. Any other
//! page listens on a broadcast channel that is named after its draft, and answers whoever asks there.

use std::io;

use js_sys::{Function, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{BroadcastChannel, MessageEvent, Window};

/// How long a page that has the draft is given to answer.
const ANSWER_MILLISECONDS: i32 = 700;
const QUESTION: &str = "Is this draft in use?";
const ANSWER: &str = "It is in use.";

#[wasm_bindgen]
extern "C" {
    /// `navigator.locks`, which `web-sys` has only among its unstable APIs.
    type LockManager;

    #[wasm_bindgen(method, catch)]
    fn request(this: &LockManager, name: &str, options: &Object, callback: &JsValue) -> Result<Promise, JsValue>;
}

#[derive(Debug)]
pub enum Claim {
    /// Calling the function lets go of the lock.
    Lock(Function),
    Channel(BroadcastChannel),
}

impl Claim {
    /// For a name that has just been made up, which no other page has to be asked about.
    pub async fn of_new(name: &str) -> io::Result<Self> {
        Self::take(name, false).await
    }

    pub async fn of_existing(name: &str) -> io::Result<Self> {
        Self::take(name, true).await
    }

    async fn take(name: &str, may_be_in_use: bool) -> io::Result<Self> {
        let attempt = async {
            let window = web_sys::window().ok_or("there is no page")?;
            let locks = Reflect::get(&window.navigator(), &"locks".into())?;
            if !locks.is_undefined() {
                return lock(locks.unchecked_ref(), name).await;
            }
            if may_be_in_use && is_answered(&window, name).await? {
                return Ok(None);
            }
            listen(name).map(Some)
        };
        match attempt.await {
            Ok(claim) => claim.ok_or_else(|| io::Error::other("another page is using it")),
            Err(_) => Err(io::Error::other("the browser allows this page no storage")),
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        match self {
            Self::Lock(release) => drop(release.call0(&JsValue::NULL)),
            Self::Channel(channel) => channel.close(),
        }
    }
}

/// A promise that is pending, and the function that fulfils it.
fn pending() -> (Promise, Function) {
    let mut fulfil = JsValue::NULL.unchecked_into();
    let promise = Promise::new(&mut |resolve, _| fulfil = resolve);
    (promise, fulfil)
}

/// `None` if another page holds the lock.
async fn lock(locks: &LockManager, name: &str) -> Result<Option<Claim>, JsValue> {
    let options = Object::new();
    Reflect::set(&options, &"ifAvailable".into(), &JsValue::TRUE)?;
    let (granted, grant) = pending();
    let (released, release) = pending();
    // The browser calls this with the lock or with null, and holds the lock until the promise is fulfilled.
    let hold = Closure::once_into_js(move |lock: JsValue| {
        grant.call1(&JsValue::NULL, &lock).ok();
        released
    });
    let request = locks.request(name, &options, &hold)?;
    let claim = Claim::Lock(release);
    // A request that the browser refuses fails, and calls nothing.
    let lock = JsFuture::from(Promise::race(&js_sys::Array::of2(&granted, &request))).await?;
    Ok((!lock.is_null()).then_some(claim))
}

fn listen(name: &str) -> Result<Claim, JsValue> {
    let channel = BroadcastChannel::new(name)?;
    let replies = channel.clone();
    let answer = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
        if message.data() == QUESTION {
            replies.post_message(&ANSWER.into()).ok();
        }
    });
    channel.set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    Ok(Claim::Channel(channel))
}

async fn is_answered(window: &Window, name: &str) -> Result<bool, JsValue> {
    let channel = BroadcastChannel::new(name)?;
    let (heard, hear) = pending();
    channel.set_onmessage(Some(&hear));
    window.set_timeout_with_callback_and_timeout_and_arguments_0(&hear, ANSWER_MILLISECONDS)?;
    channel.post_message(&QUESTION.into())?;
    // The timer passes nothing, and the channel a message.
    let message = JsFuture::from(heard).await?;
    channel.close();
    Ok(!message.is_undefined())
}
