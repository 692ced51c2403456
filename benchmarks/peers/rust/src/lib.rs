//! The peers that come as crates, behind the C interface that ../crates.cpp declares.
//!
//! ../race.hpp defines each job and the bytes of its inputs.

#[cfg(feature = "native")]
mod aws_lc;
#[cfg(feature = "native")]
mod blst;
mod dalek;
#[cfg(feature = "native")]
mod libsecp256k1;
#[cfg(feature = "native")]
mod mcl;

use std::ffi::{c_char, CStr};
use std::hint::black_box;

/// Does the work on input `i`, and gives the answer's bytes only if asked.
pub type Job = Box<dyn Fn(usize, bool) -> Vec<u8>>;

/// `work` is timed, and `answer` is not.
fn job<T>(work: impl Fn(usize) -> T + 'static, answer: impl Fn(T) -> Vec<u8> + 'static) -> Job {
    Box::new(move |i, wanted| {
        let result = black_box(work(i));
        if wanted {
            answer(result)
        } else {
            Vec::new()
        }
    })
}

/// A job whose work ends in its answer.
fn job_to_bytes<const N: usize>(work: impl Fn(usize) -> [u8; N] + 'static) -> Job {
    job(work, Vec::from)
}

struct Task<'a> {
    job: &'a str,
    terms: usize,
    scalars: Vec<&'a [u8]>,
    points: Vec<&'a [u8]>,
}

fn arrays<const N: usize>(items: &[&[u8]]) -> Vec<[u8; N]> {
    items.iter().map(|&item| item.try_into().unwrap()).collect()
}

#[repr(C)]
pub struct Items {
    data: *const u8,
    count: usize,
    size: usize,
}

impl Items {
    unsafe fn split(&self) -> Vec<&[u8]> {
        (0..self.count).map(|i| std::slice::from_raw_parts(self.data.add(i * self.size), self.size)).collect()
    }
}

/// Comes before a job is run, because mcl works on one curve at a time. The size of a point tells the curve.
///
/// # Safety
/// The name is a C string.
#[no_mangle]
#[cfg_attr(not(feature = "native"), allow(unused_variables))]
pub unsafe extern "C" fn rust_peer_enter(library: *const c_char, point_size: usize) {
    #[cfg(feature = "native")]
    if CStr::from_ptr(library) == c"mcl" {
        mcl::enter(point_size);
    }
}

/// # Safety
/// The names are C strings, and both lists are as they describe themselves.
#[no_mangle]
pub unsafe extern "C" fn rust_peer_prepare(
    library: *const c_char,
    job: *const c_char,
    terms: usize,
    scalars: Items,
    points: Items,
) -> *mut Job {
    rust_peer_enter(library, points.size);
    let task =
        Task { job: CStr::from_ptr(job).to_str().unwrap(), terms, scalars: scalars.split(), points: points.split() };
    Box::into_raw(Box::new(match CStr::from_ptr(library).to_str().unwrap() {
        "dalek" => dalek::prepare(&task),
        #[cfg(feature = "native")]
        "aws-lc" => aws_lc::prepare(&task),
        #[cfg(feature = "native")]
        "blst" => blst::prepare_g1(&task),
        #[cfg(feature = "native")]
        "blst-g2" => blst::prepare_g2(&task),
        #[cfg(feature = "native")]
        "libsecp256k1" => libsecp256k1::prepare(&task),
        #[cfg(feature = "native")]
        "mcl" => mcl::prepare(&task),
        other => panic!("no peer is called {other}"),
    }))
}

/// Returns the length of the answer, of which it writes as much as there is room for.
///
/// # Safety
/// `answer` has `room` bytes.
#[no_mangle]
pub unsafe extern "C" fn rust_peer_run(job: &Job, i: usize, answer: *mut u8, room: usize) -> usize {
    let bytes = job(i, room != 0);
    for (offset, &byte) in bytes.iter().take(room).enumerate() {
        *answer.add(offset) = byte;
    }
    bytes.len()
}
