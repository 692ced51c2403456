//! The peers that come as crates, behind the C interface that ../crates.cpp declares.
//!
//! Scalars arrive little-endian. Points arrive, and sums leave, in the form that each job names.

use blst::{blst_p1_affine, MultiPoint, BLST_ERROR};
use curve25519_dalek::edwards::{CompressedEdwardsY, EdwardsPoint};
use curve25519_dalek::traits::{MultiscalarMul, VartimeMultiscalarMul};
use curve25519_dalek::Scalar;
use mcl_rust::{CurveType, Fr, G1};
use std::ffi::{c_char, CStr};
use std::hint::black_box;

/// Computes sum `i`, and encodes it only if asked.
pub type Job = Box<dyn Fn(usize, bool) -> Vec<u8>>;

fn job<T>(sum: impl Fn(usize) -> T + 'static, encode: impl Fn(T) -> Vec<u8> + 'static) -> Job {
    Box::new(move |i, wanted| {
        let result = black_box(sum(i));
        if wanted {
            encode(result)
        } else {
            Vec::new()
        }
    })
}

/// Points are compressed.
fn dalek(secret: bool, terms: usize, scalars: &[&[u8]], points: &[&[u8]]) -> Job {
    let scalar = |k: &&[u8]| Scalar::from_bytes_mod_order((*k).try_into().unwrap());
    let point = |p: &&[u8]| CompressedEdwardsY::from_slice(p).unwrap().decompress().unwrap();
    let scalars: Vec<Scalar> = scalars.iter().map(scalar).collect();
    let points: Vec<EdwardsPoint> = points.iter().map(point).collect();
    let sum = move |i: usize| {
        let (k, p) = (&scalars[i * terms..][..terms], &points[i * terms..][..terms]);
        match (secret, terms) {
            (true, 1) => p[0] * k[0],
            (true, _) => EdwardsPoint::multiscalar_mul(k, p),
            (false, _) => EdwardsPoint::vartime_multiscalar_mul(k, p),
        }
    };
    job(sum, |p| p.compress().to_bytes().to_vec())
}

/// Points are x, then y, big-endian.
fn mcl(terms: usize, scalars: &[&[u8]], points: &[&[u8]]) -> Job {
    let hex = |bytes: &[u8]| bytes.iter().map(|b| format!("{b:02x}")).collect::<String>();
    let size = points[0].len() / 2;
    let scalar = |k: &&[u8]| {
        let mut value = Fr::zero();
        assert!(value.set_little_endian_mod(k));
        value
    };
    let point = |p: &&[u8]| G1::from_str(&format!("1 {} {}", hex(&p[..size]), hex(&p[size..])), 16).unwrap();
    let scalars: Vec<Fr> = scalars.iter().map(scalar).collect();
    let points: Vec<G1> = points.iter().map(point).collect();
    let sum = move |i: usize| {
        let mut sum = G1::zero();
        match terms {
            1 => G1::mul(&mut sum, &points[i], &scalars[i]),
            _ => G1::mul_vec(&mut sum, &points[i * terms..][..terms], &scalars[i * terms..][..terms]),
        }
        sum
    };
    job(sum, move |p| {
        let text = p.get_str(16);
        let digits: String = text.split(' ').skip(1).map(|c| format!("{c:0>0$}", 2 * size)).collect();
        (0..2 * size).map(|i| u8::from_str_radix(&digits[2 * i..][..2], 16).unwrap()).collect()
    })
}

/// Points are x, then y, big-endian.
unsafe fn blst(terms: usize, scalars: &[&[u8]], points: &[&[u8]]) -> Job {
    let point = |bytes: &&[u8]| {
        let mut p = blst_p1_affine::default();
        assert_eq!(blst::blst_p1_deserialize(&mut p, bytes.as_ptr()), BLST_ERROR::BLST_SUCCESS);
        p
    };
    let scalars = scalars.concat();
    let points: Vec<blst_p1_affine> = points.iter().map(point).collect();
    let sum = move |i: usize| points[i * terms..][..terms].mult(&scalars[32 * i * terms..][..32 * terms], 255);
    job(sum, |p| {
        let mut bytes = vec![0; 96];
        blst::blst_p1_serialize(bytes.as_mut_ptr(), &p);
        bytes
    })
}

/// Points are uncompressed SEC 1. With two terms, the first point is the generator.
#[cfg(feature = "aws")]
unsafe fn aws_lc_p384(terms: usize, scalars: &[&[u8]], points: &[&[u8]]) -> Job {
    use aws_lc_sys as aws;
    use std::ptr::{null, null_mut};
    let group = aws::EC_GROUP_new_by_curve_name(aws::NID_secp384r1);
    let context = aws::BN_CTX_new();
    let point = |bytes: &&[u8]| {
        let p = aws::EC_POINT_new(group);
        assert_eq!(aws::EC_POINT_oct2point(group, p, bytes.as_ptr(), bytes.len(), context), 1);
        p
    };
    let scalars: Vec<_> = scalars.iter().map(|k| aws::BN_le2bn(k.as_ptr(), k.len(), null_mut())).collect();
    let points: Vec<_> = points.iter().map(point).collect();
    let result = aws::EC_POINT_new(group);
    let sum = move |i: usize| {
        let last = (i + 1) * terms - 1;
        let of_generator = if terms == 2 { scalars[last - 1].cast_const() } else { null() };
        assert_eq!(aws::EC_POINT_mul(group, result, of_generator, points[last], scalars[last], context), 1);
    };
    job(sum, move |()| {
        let mut bytes = vec![0; 97];
        let form = aws::point_conversion_form_t::POINT_CONVERSION_UNCOMPRESSED;
        aws::EC_POINT_point2oct(group, result, form, bytes.as_mut_ptr(), bytes.len(), context);
        bytes
    })
}

#[repr(C)]
pub struct Items {
    data: *const u8,
    count: usize,
    size: usize,
}

impl Items {
    unsafe fn split(&self) -> Vec<&[u8]> {
        std::slice::from_raw_parts(self.data, self.count * self.size).chunks(self.size).collect()
    }
}

/// Comes before a peer's jobs are prepared or run, because mcl works on one curve at a time.
///
/// # Safety
/// The name is a C string.
#[no_mangle]
pub unsafe extern "C" fn rust_peer_enter(name: *const c_char) {
    match CStr::from_ptr(name).to_bytes() {
        b"mcl bls12_381" => assert!(mcl_rust::init(CurveType::BLS12_381)),
        b"mcl bn254" => assert!(mcl_rust::init(CurveType::SNARK)),
        _ => {}
    }
}

/// # Safety
/// The name is a C string, and both lists are as they describe themselves.
#[no_mangle]
pub unsafe extern "C" fn rust_peer_prepare(name: *const c_char, terms: usize, scalars: Items, points: Items) -> *mut Job {
    let (scalars, points) = (scalars.split(), points.split());
    Box::into_raw(Box::new(match CStr::from_ptr(name).to_str().unwrap() {
        "dalek" => dalek(true, terms, &scalars, &points),
        "dalek vartime" => dalek(false, terms, &scalars, &points),
        "mcl bls12_381" | "mcl bn254" => mcl(terms, &scalars, &points),
        "blst" => blst(terms, &scalars, &points),
        #[cfg(feature = "aws")]
        "aws-lc p384" => aws_lc_p384(terms, &scalars, &points),
        other => panic!("no peer is called {other}"),
    }))
}

/// # Safety
/// `encoded` is null, or has room for the sum.
#[no_mangle]
pub unsafe extern "C" fn rust_peer_run(job: &Job, i: usize, encoded: *mut u8) {
    for (offset, byte) in job(i, !encoded.is_null()).into_iter().enumerate() {
        *encoded.add(offset) = byte;
    }
}
