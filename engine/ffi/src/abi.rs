//! The C ABI. WebAssembly exports the same functions. `include/roguewright.h` is generated from this file.

#![expect(unsafe_code, reason = "a foreign caller has only pointers")]

use std::ffi::{CStr, c_char};
use std::panic::catch_unwind;
use std::ptr;

use roguewright_engine::Packages;

use crate::host::Host;
use crate::protocol::{MOST_REQUEST_BYTES, PROTOCOL};

/// One game, and at most one run of it. Any number can exist, and each may be used by one thread at a time.
pub struct RoguewrightHost {
    host: Host,
    /// Each ends with a zero.
    request: Vec<u8>,
    response: Vec<u8>,
}

const NO_HOST: &CStr = cr#"{"id":null,"error":{"code":"bad_request","message":"The host is null."}}"#;

/// The newest version of the protocol that this library knows.
#[unsafe(no_mangle)]
pub extern "C" fn roguewright_protocol() -> u32 {
    PROTOCOL
}

/// A host with no game open, or null if none can be made.
#[unsafe(no_mangle)]
pub extern "C" fn roguewright_new() -> *mut RoguewrightHost {
    let new = || RoguewrightHost { host: Host::new(Packages::standard(), None), request: vec![], response: vec![] };
    catch_unwind(new).map_or(ptr::null_mut(), |host| Box::into_raw(Box::new(host)))
}

/// Answers one request. Both are JSON in UTF-8, and end with a zero. The result is never null.
/// It belongs to the host, and lasts until the host is next called or is freed.
///
/// # Safety
/// `host` is null, or is from `roguewright_new` and has not been freed. `request` is null, or ends with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roguewright_call(host: *mut RoguewrightHost, request: *const c_char) -> *const c_char {
    // The request is copied first, since it may lie in the host's own buffers.
    // SAFETY: the caller promises that it ends with a zero.
    let request = if request.is_null() { Vec::new() } else { unsafe { CStr::from_ptr(request) }.to_bytes().to_vec() };
    // SAFETY: the caller promises that the host is live, and that no other thread is using it.
    let Some(RoguewrightHost { host, response, .. }) = (unsafe { host.as_mut() }) else { return NO_HOST.as_ptr() };
    *response = host.call(&request).into_bytes();
    // JSON writes any other zero as an escape.
    response.push(0);
    response.as_ptr().cast()
}

/// Room for a request of `length` bytes, with a zero after them, for a caller that has no memory that the library
/// can read, as in WebAssembly. It lasts until this is next called or the host is freed.
/// It is null if `length` is over the limit.
///
/// # Safety
/// `host` is null, or is from `roguewright_new` and has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roguewright_buffer(host: *mut RoguewrightHost, length: usize) -> *mut c_char {
    // SAFETY: as for `roguewright_call`.
    let Some(host) = unsafe { host.as_mut() }.filter(|_| length <= MOST_REQUEST_BYTES) else {
        return ptr::null_mut();
    };
    host.request = vec![0; length + 1];
    host.request.as_mut_ptr().cast()
}

/// Frees a host, with its game and its run.
///
/// # Safety
/// `host` is null, or is from `roguewright_new` and has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn roguewright_free(host: *mut RoguewrightHost) {
    if !host.is_null() {
        // SAFETY: it was made by `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(host) });
    }
}
